import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const SCRIPT_TIMEOUT_MS = 10_000;

/** Text by path, relative to the project's root. */
export type Files = Record<string, string>;

/** The folder in which a task is done and checked. */
export class Project {
  /** Empties `rootDir`, and puts `files` there. */
  constructor(
    readonly rootDir: string,
    private readonly files: Files,
  ) {
    rmSync(rootDir, { recursive: true, force: true });
    for (const [path, text] of Object.entries({ "package.json": '{ "type": "module" }\n', ...files })) {
      this.write(path, text);
    }
  }

  write(path: string, text: string): void {
    mkdirSync(dirname(join(this.rootDir, path)), { recursive: true });
    writeFileSync(join(this.rootDir, path), text);
  }

  has(path: string): boolean {
    return existsSync(join(this.rootDir, path));
  }

  /** Returns "" if there is no such file. */
  read(path: string): string {
    const file = join(this.rootDir, path);
    return this.has(path) && statSync(file).isFile() ? readFileSync(file, "utf8") : "";
  }

  isUnchanged(path: string): boolean {
    return this.read(path) === this.files[path];
  }

  /** Whether `expression` is true of the module at `path`, which it knows as `module`. Runs in another process. */
  satisfies(path: string, expression: string): boolean {
    const script = `import * as module from "./${path}"; console.log("\\nresult:", (${expression}) === true);`;
    const { status, stdout } = spawnSync(process.execPath, ["--input-type=module", "--eval", script], {
      cwd: this.rootDir,
      env: {},
      encoding: "utf8",
      timeout: SCRIPT_TIMEOUT_MS,
      killSignal: "SIGKILL",
    });
    return status === 0 && stdout.endsWith("result: true\n");
  }
}
