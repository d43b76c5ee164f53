import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { unlessAllowed } from "@deep/middleware-approval";
import { toolOf } from "@deep/testing";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { askedIn, setUp } from "./fixtures.js";

const when = unlessAllowed(["git diff *", "npm test", "npm run test:*", "git log -n * --oneline", "npm ls 'a *'"]);
const asks = (command, more = {}) => when({ toolCall: { name: "execute", args: { command, ...more } } });

test.each([
  "npm test",
  "  npm\ttest ;\n",
  `"npm" 'te'st`,
  "n\\pm test",
  "git diff",
  `git diff HEAD~1 -- "a b" 'c; $(d)' *.ts ~/x "\\$HOME"`,
  "git diff && npm test || git diff | npm test; npm test\n\ngit diff &&\n npm test",
  "npm test 2>&1",
  "npm test >&2",
  "# First\nnpm test # ; other\ngit diff a#b",
  "npm run test:unit",
  "git log -n 5 --oneline",
  "npm ls 'a *'",
])("%j is allowed", (command) => expect(asks(command)).toBe(false));

const NOT_ALLOWED = [
  ["", "# nothing", "npm", "npm test x", "npm testx", "'npm test'", "git difftool", "./git diff", "git -C .. diff"],
  ["npm run test:a b", "npm run test:*", "git log -n * --oneline", "npm ls 'a b'", "np? test", "npm tes[t]"],
  [";", "&&", "||", "|", "&", "\n", "|&"].map((operator) => `npm test ${operator} other`),
  [
    "$(other)",
    "`other`",
    '"$(other)"',
    "<(other)",
    "$HOME",
    "${a:-b}",
    "$((1))",
    "$[1]",
    "$'a'",
    '$"a"',
    "{a,b}",
    "[$(other)]",
    "@(a)",
  ].map((word) => `git diff ${word}`),
  ["> a", ">> a", "< a", "2> a", "&> a", ">& a", "2>/dev/null", "<<< a", "<<E\na\nE", "3>&1", "02>&1", "{a}>&1"].map(
    (redirect) => `git diff ${redirect}`,
  ),
  ["CI=1 npm test", "A=1; npm test", "npm test &", "npm test & npm test", "! npm test", "time npm test"],
  ["(npm test)", "{ npm test; }", "npm() { other; }; npm test", "if npm test; then npm test; fi"],
  ["git diff 'a", 'git diff "a', "npm test &&", "npm test )", "npm test ;;", "npm test\r", "npm \\\ntest"],
  ["git diff a#b; other", "npm test # \\\nother", "npm\u00a0test", "git diff \0"],
].flat();

test.each(NOT_ALLOWED)("%j asks", (command) => expect(asks(command)).toBe(true));

test("a command that is very long or deeply nested asks", () => {
  expect([asks(`git diff ${"a".repeat(10_000)}`), asks(`git diff ${"$(".repeat(4000)}`)]).toEqual([true, true]);
});

test("an allowed command asks in another folder, as a job, or with an argument that is not known", () => {
  const calls = [
    { cwd: "prod" },
    { cwd: ".." },
    { background: true },
    { env: { A: "1" } },
    { command: ["npm", "test"] },
  ];
  const plain = [{ cwd: "." }, { cwd: "/" }, { background: false }, { timeout: 60 }];

  expect(calls.filter((more) => !asks("npm test", more))).toEqual([]);
  expect(plain.filter((more) => asks("npm test", more))).toEqual([]);
});

test.each([["*"], ["git* diff"], [""], ["a && b"], ["a > b"], ["A=1 b"], ["a $B"], ["a 'b"], ["a b?"], ["a ~"]])(
  "the rule %j throws when it is built",
  (rule) => expect(() => unlessAllowed([rule])).toThrow(`the rule ${JSON.stringify(rule)}`),
);

test("rules that are not a list throw", () => {
  expect(() => unlessAllowed("npm test")).toThrow("Expected a list");
});

test("as a `when`, it lets only the other calls be asked about", async () => {
  const calls = ["npm test", "npm publish"].map((command) => ({ call: "execute", args: { command } }));
  const { start } = setUp({ interruptOn: { execute: { when } } }, [calls], { tools: [toolOf("execute")] });

  expect(askedIn(await start())).toMatchObject([{ args: { command: "npm publish" } }]);
});

test.each(["/bin/sh", "/bin/bash"])(
  "in %s, a script that is allowed runs only allowed commands, and writes no file",
  (shell) => {
    const root = mkdtempSync(join(tmpdir(), "deep-rules-"));
    onTestFinished(() => rmSync(root, { recursive: true }));
    const [bin, cwd, log] = ["bin", "work", "log"].map((name) => join(root, name));
    for (const folder of [bin, cwd]) mkdirSync(folder);
    // The only programs that a script can find. Each notes its name and arguments.
    for (const name of ["git", "npm", "other"]) {
      writeFileSync(join(bin, name), `#!/bin/sh\nprintf '%s\\0' "$(printf '%s\\1' ${name} "$@")" >> '${log}'\n`, {
        mode: 0o755,
      });
    }
    for (const name of ["test", "test:a", "test:b"]) writeFileSync(join(cwd, name), "");

    const commands = fc.constantFrom("git diff ", "git diff a", "npm test", "npm run test:", "other");
    const joints = fc.constantFrom(";", "&&", "||", "|", "\n", " ; ", "&");
    const noise = fc.constantFrom(
      ..."'\"\\`$#*?[]{}()<>&|;!=~,2 \t\n".split(""),
      "''",
      '""',
      "';other'",
      '"\\""',
      "\\;",
      "\\#",
      " #",
      "2>&1",
      " >&2",
      "$(other)",
      "other",
      "<<a",
      "é",
      "\u00a0",
    );
    const part = fc.tuple(commands, fc.array(noise, { maxLength: 5 })).map((each) => each.flat().join(""));
    const script = fc
      .tuple(part, fc.array(fc.tuple(joints, part), { maxLength: 2 }))
      .map((each) => each.flat(2).join(""));
    const allowed = [...new Set(fc.sample(script, { seed: 16, numRuns: 1500 }))].filter((each) => !asks(each));

    expect(allowed.length).toBeGreaterThan(100);
    for (const command of allowed) {
      writeFileSync(log, "");
      const { stderr } = spawnSync(shell, ["-c", command], {
        cwd,
        env: { PATH: bin, HOME: cwd },
        encoding: "utf8",
        stdio: ["ignore", "ignore", "pipe"],
      });
      const ran = readFileSync(log, "utf8")
        .split("\0")
        .slice(0, -1)
        .map((call) => call.split("\x01").slice(0, -1));
      const others = ran.filter(
        ([program, first, second, ...rest]) =>
          !(program === "git" && first === "diff") &&
          !(program === "npm" && first === "test" && second === undefined) &&
          !(program === "npm" && first === "run" && second?.startsWith("test:") && rest.length === 0),
      );
      expect({ command, others, stderr, hasRun: ran.length > 0, files: readdirSync(cwd).length }).toEqual({
        command,
        others: [],
        stderr: "",
        hasRun: true,
        files: 3,
      });
    }
  },
);
