import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import xterm from "@xterm/headless";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { BUNDLED, execute, fix, project, SLOW } from "./program.js";

const [ENTER, UP, LEFT, BACKSPACE, CTRL_C, CTRL_D] = ["\r", "\x1b[A", "\x1b[D", "\x7f", "\x03", "\x04"];
const WAIT = { timeout: 60_000, interval: 20 };
const hasScript = spawnSync("script", ["--version"], { encoding: "utf8" }).stdout?.includes("util-linux");

/** Runs the program on a pseudo-terminal, and gives what a terminal of 80 columns would show. */
async function openTerminal({ dir, env }, flags = "", ready = /you>$/) {
  const command = `stty cols 80 rows 24; exec "$NODE" "$PROGRAM" --dir "$DIR" ${flags}`;
  const child = spawn("script", ["--quiet", "--return", "--command", command, "/dev/null"], {
    env: { ...env, PATH: process.env.PATH, TERM: "xterm", NODE: process.execPath, PROGRAM: BUNDLED[0], DIR: dir },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const closed = once(child, "close");
  const display = new xterm.Terminal({ cols: 80, rows: 24, allowProposedApi: true });
  child.stdout.on("data", (chunk) => display.write(chunk));

  function screen(): string {
    const { active } = display.buffer;
    const rows = Array.from({ length: active.length }, (_, index) => active.getLine(index)!);
    return rows
      .map((row) => (row.isWrapped ? "" : "\n") + row.translateToString(true))
      .join("")
      .trimEnd();
  }
  const press = (keys: string) => void child.stdin.write(keys);
  const shows = (pattern: RegExp) => vi.waitFor(() => expect(screen()).toMatch(pattern), WAIT);
  await shows(ready);
  return {
    exitCode: () => closed.then(([code]) => code),
    screen,
    shows,
    press,
    /** As when its window is closed. */
    hangUp: () => child.kill("SIGKILL"),
    modes: () => display.modes,
    /** Presses keys, and waits for what they lead to. */
    type: (keys: string, then: RegExp) => (press(keys), shows(then)),
    leave: () => (press(CTRL_D), closed.then(([code]) => code)),
  };
}

/** A command that goes on until the test makes the file `name`. */
const until = (name: string) => `until test -e ${name}; do sleep 0.05; done`;

describe.skipIf(!hasScript)("in a terminal", SLOW, () => {
  test("a paste is one message, marked or not, and the history outlasts the process", async () => {
    const coder = await project(["One.", "Two.", "Three.", "Four.", "Five."]);
    const long = Array.from({ length: 3000 }, (_, index) => `\tline ${index} é😀`).join("\n");
    const first = await openTerminal(coder);
    expect(first.modes().bracketedPasteMode).toBe(true);

    await first.type(`See \x1b[200~${long.replaceAll("\n", "\r")}\x1b[201~`, /you> See \[paste 1: 3000 lines]$/);
    await first.type("\x1b[200~by\rmistake\x1b[201~", /\[paste 2: 2 lines]$/);
    await first.type(`${BACKSPACE} above${ENTER}`, /One\.[^]*you>$/);
    await first.type("if (a) {\r\tb();\r\r}", /\[paste 3: 4 lines]$/);
    await first.type(ENTER, /Two\.[^]*out\nyou>$/);
    await first.type(` my secret${ENTER}`, /Three\.[^]*out\nyou>$/);
    expect(coder.sent("user")).toEqual([`See ${long} above`, "if (a) {\n\tb();\n\n}", " my secret"]);
    expect(await first.leave()).toBe(0);

    const second = await openTerminal(coder);
    await second.type(UP + ENTER, /Four\./);
    expect(coder.sent("user")).toEqual(["if (a) {\n\tb();\n\n}"]);
    const history = join(coder.home, "history", readdirSync(join(coder.home, "history"))[0]);
    expect(statSync(history).mode & 0o777).toBe(0o600);
    expect(JSON.parse(readFileSync(history, "utf8"))).toHaveLength(1);
  });

  test("typing steers a run, whose live output leaves the line whole; Ctrl-C gives waiting messages back", async () => {
    const coder = await project([
      { calls: [execute(`echo begun; ${until("a")}; seq 500; ${until("b")}`)] },
      { calls: [execute(`echo again; ${until("never")}`)] },
      "Done.",
    ]);
    const terminal = await openTerminal(coder, "--yes");
    const draft = "Please use the other file, and keep going until all of the tests pass, however long it is";

    await terminal.type(`Go${ENTER}`, /\n {4}begun\nyou>$/);
    await terminal.type(draft + LEFT.repeat(2), /it is$/);
    writeFileSync(join(coder.dir, "a"), "");
    await terminal.shows(new RegExp(`\n {4}19\n {4}500\nyou> ${draft}$`));
    expect(terminal.screen().match(/Please/g)).toHaveLength(1);
    await terminal.type(`really ${ENTER}`, /really is\n[^]*you>$/);
    writeFileSync(join(coder.dir, "b"), "");
    await terminal.shows(/471 lines are not shown\n {4}491[^]*has your message[^]*\n {4}again/);
    expect(coder.sent("user")).toEqual(["Go", draft.replace(/is$/, "really is")]);

    await terminal.type(`Too late${ENTER}`, /Too late\nyou>$/);
    await terminal.type(CTRL_C, /Stopped\.[^]*Not sent \(Up brings it back\): Too late\nyou>$/);
    await terminal.type(UP + ENTER, /Done\./);
    expect(coder.sent("user").slice(2)).toEqual(["Too late"]);
  });

  test("messages that are typed as runs end arrive once each, in order", async () => {
    const coder = await project(() => "Noted.");
    const terminal = await openTerminal(coder);
    const messages = Array.from({ length: 15 }, (_, index) => `Message ${index}`);

    for (const text of messages) await terminal.type(text + ENTER, new RegExp(`you> ${text}\n`));

    expect(await terminal.leave()).toBe(0);
    expect(coder.sent("user")).toEqual(messages);
  });

  test("what was typed before an approval is kept and is no answer; a long diff is capped; always holds", async () => {
    const content = Array.from({ length: 100 }, (_, index) => `row ${index}\n`).join("");
    const write = (file_path: string) => ({ calls: [{ name: "write_file", args: { file_path, content } }] });
    const coder = await project([
      { calls: [execute(until("a"))] },
      write("/one.txt"),
      write("/two.txt"),
      { calls: [execute("git status --short; pwd")] },
      { calls: [execute("git diff --output=made")] },
      "Done.",
    ]);
    const terminal = await openTerminal(coder);

    await terminal.type(`Go${ENTER}`, /"Always" allows the command "until[^]*\[a]lways:$/);
    await terminal.type(`y${ENTER}`, /you>$/);
    await terminal.type(`y${ENTER}`, /you> y\nyou>$/);
    await terminal.type("a", /you> a$/);
    writeFileSync(join(coder.dir, "a"), "");
    await terminal.shows(/more lines are not shown\.\n"Always" allows every call to write_file[^]*call:$/);
    await terminal.type(ENTER, /call:\s*\n.*call:$/);
    await terminal.type(`nd more${ENTER}`, /kept for your next message\.\n.*call:$/);
    expect(terminal.screen()).not.toContain("row 99");
    await terminal.type(`m${ENTER}`, /\+row 99\n.*call:$/);
    expect(existsSync(join(coder.dir, "one.txt"))).toBe(false);

    await terminal.type(`a${ENTER}`, /command: git diff --output=made[^]*lways:$/);
    await terminal.type(`n${ENTER}`, /Why\? \(optional\)$/);
    await terminal.type(`It writes.${ENTER}`, /Done\.[^]*you> and more$/);
    expect(readFileSync(join(coder.dir, "two.txt"), "utf8")).toBe(content);
    expect(terminal.screen().match(/wants to call/g)).toHaveLength(3);
    expect(coder.sent("user")).toEqual(["Go", "y"]);
    expect(coder.sent("tool").at(-1)).toContain("It writes.");
  });

  test("-p --json asks nothing although a person is there, and shows its progress beside the JSON", async () => {
    const coder = await project([{ calls: [fix] }, "I could not."]);
    const before = coder.cart();

    const terminal = await openTerminal(coder, `-p Go --json > "$DIR/report.json"`, /> edit_file[^]*tokens in/);

    expect(await terminal.exitCode()).toBe(2);
    const report = JSON.parse(readFileSync(join(coder.dir, "report.json"), "utf8"));
    expect(report).toMatchObject({ status: "needs_person", answer: "I could not.", refused: [fix] });
    expect(coder.cart()).toBe(before);
  });

  test("closing the terminal stops the run, so /continue asks again and says that the command had begun", async () => {
    const coder = await project([{ calls: [execute(`echo begun; ${until("never")}`)] }]);
    const first = await openTerminal(coder);
    await first.type(`Go${ENTER}`, /\[a]lways:$/);
    await first.type(`y${ENTER}`, /\n {4}begun\nyou>$/);

    first.hangUp();

    const second = await openTerminal(coder, "--resume");
    await second.type(`/continue${ENTER}`, /\[a]lways:$/);
    expect(second.screen()).toContain("may have partly run");
  });

  test("a number among choices that are numbers stands for itself, and a CRLF file has a plain diff", async () => {
    const ask = { name: "ask_user", args: { question: "How many tries?", choices: ["3", "5", "10"] } };
    const edit = { name: "edit_file", args: { file_path: "/tries.txt", old_string: "one", new_string: "three" } };
    const coder = await project([{ calls: [ask] }, { calls: [edit] }]);
    writeFileSync(join(coder.dir, "tries.txt"), "one\r\ntry\r\n");
    const terminal = await openTerminal(coder);

    await terminal.type(`Go${ENTER}`, /│ - 10\nYour answer:$/);
    await terminal.type(`3${ENTER}`, /│ -one\n│ \+three\n[^]*call:$/);

    expect(coder.sent("tool")).toEqual(["3"]);
  });

  test("--yes does not answer a question, and /undo says what it did and did not take back", async () => {
    const ask = { name: "ask_user", args: { question: "Which way?", choices: ["Round", "Floor"] } };
    const notes = { name: "write_file", args: { file_path: "/notes.md", content: "The agent's." } };
    const coder = await project([{ calls: [ask] }, { calls: [fix, notes, execute("touch made")] }, "Done."]);
    const before = coder.cart();
    const terminal = await openTerminal(coder, "--yes");

    await terminal.type(`Go${ENTER}`, /Which way\?\n│ 1\. Round\n│ 2\. Floor\n.*answer:$/);
    await terminal.type(`2${ENTER}`, /Done\.[^]*out\nyou>$/);
    writeFileSync(join(coder.dir, "notes.md"), "Mine.");
    await terminal.type(
      `/undo${ENTER}`,
      /Restored:\n {2}\/src\/cart.js\nLeft.*\n {2}\/notes.md\nThese.*\n {2}touch made/,
    );

    expect(coder.sent("tool")[0]).toBe("Floor");
    expect(coder.cart()).toBe(before);
  });
});
