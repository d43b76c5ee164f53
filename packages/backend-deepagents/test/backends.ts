import { exec } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { BaseSandbox, FilesystemBackend } from "deepagents";
import { onTestFinished } from "vitest";

export function folder() {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "deep-theirs-")));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

/** A sandbox as its users write one: commands and transfers, here on this machine. */
export class FolderSandbox extends BaseSandbox {
  id;
  directory;
  maxOutput;

  constructor(directory, maxOutput = Infinity) {
    super();
    this.id = this.directory = directory;
    this.maxOutput = maxOutput;
  }

  execute(command) {
    return new Promise<any>((done) => {
      const child = exec(command, { cwd: this.directory, maxBuffer: 1e8 }, (error, stdout, stderr) => {
        const output = stdout + stderr;
        done({
          output: output.slice(0, this.maxOutput),
          exitCode: error?.code ?? 0,
          truncated: output.length > this.maxOutput,
        });
      });
      child.stdin.end();
    });
  }

  async uploadFiles(files) {
    for (const [path, bytes] of files) {
      await mkdir(dirname(resolve(this.directory, path)), { recursive: true });
      await writeFile(resolve(this.directory, path), bytes);
    }
    return files.map(([path]) => ({ path, error: null }));
  }

  downloadFiles(paths) {
    const download = async (path) => {
      const content = await readFile(resolve(this.directory, path)).catch(() => null);
      return { path, content, error: content ? null : "file_not_found" };
    };
    return Promise.all<any>(paths.map(download));
  }
}

/** Their disk backend behind the old protocol: bare lists, numbered lines, and failures as strings. */
export function oldProtocol(rootDir) {
  const disk = new FilesystemBackend({ rootDir });
  return {
    lsInfo: async (path) => (await disk.ls(path)).files,
    globInfo: async (pattern, path) => (await disk.glob(pattern, path)).files,
    grepRaw: async (pattern, path) => (await disk.grep(pattern, path)).matches,
    async read(path, offset, limit) {
      const { error, content } = await disk.read(path, offset, limit);
      if (error) return `Error: ${error}`;
      const lines = String(content).replace(/\n$/, "").split("\n");
      return lines.map((line, index) => `${String(offset + index + 1).padStart(6)}\t${line}`).join("\n");
    },
    readRaw: async (path) => (await disk.readRaw(path)).data,
    write: disk.write.bind(disk),
    edit: disk.edit.bind(disk),
    delete: disk.delete.bind(disk),
    uploadFiles: disk.uploadFiles.bind(disk),
    downloadFiles: disk.downloadFiles.bind(disk),
  };
}
