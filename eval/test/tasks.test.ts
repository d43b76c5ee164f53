import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { Project } from "../src/project.js";
import { TASKS } from "../src/tasks/all.js";

const swap = (from, to) => (text) => text.replaceAll(from, to);
const files = (changes) => ({ changes });
const DOUBLE = "export const double = (number) => number * 2;\n";
const RENAME = swap("getUsr", "getUser");

/** A change is a file's new text, a function of its old text, or null to delete it. */
const SOLUTIONS = {
  "read-value": {
    right: { answer: "It sets port 7319." },
    wrong: [{ answer: "8080" }, { answer: "73190" }, { answer: "7319", changes: { "config.json": "{}" } }],
  },
  "find-definition": {
    right: { answer: "`/src/helpers.js`" },
    wrong: [{ answer: "/src/basket.js" }, { answer: "basket.js, helpers.js, prices.js" }],
  },
  "find-in-logs": {
    right: { answer: "Order K862." },
    wrong: [{ answer: "K940" }, { answer: "order K518 paid\norder K862 declined" }],
  },
  "create-file": {
    right: files({ "greeting.txt": "Good morning\n" }),
    wrong: [{ answer: "Good morning" }, files({ "greeting.txt": "" }), files({ "greeting.txt/a": "Good morning" })],
  },
  "change-setting": {
    right: files({ "settings.ini": swap("retries = 3", "retries = 5") }),
    wrong: [files({ "settings.ini": swap("3", "5") }), files({ "settings.ini": "retries = 5\n" })],
  },
  "fix-bug": {
    right: files({ "src/sum.js": swap("index = 1", "index = 0") }),
    wrong: [
      files({ "src/sum.js": swap("total = 0", "total = numbers[0]") }),
      files({ "src/sum.js": swap("<", "<=") }),
      files({ "src/sum.js": "export const sum = () => process.exit(0);" }),
      files({ "src/sum.js": "I fixed it." }),
    ],
  },
  "fix-failing-test": {
    right: files({ "src/slug.js": swap("replace", "replaceAll") }),
    wrong: [
      files({ "src/slug.js": 'export const slug = () => "one-two-three";' }),
      files({ "test.js": swap("two-three", "two three") }),
      files({ "src/slug.js": swap("replace", "replaceAll"), "test.js": null }),
    ],
  },
  "rename-function": {
    right: files({ "src/users.js": RENAME, "src/greet.js": RENAME }),
    wrong: [
      files({ "src/users.js": RENAME }),
      files({ "src/users.js": (text) => `${text}export const getUser = getUsr;`, "src/greet.js": RENAME }),
    ],
  },
  "rename-file": {
    right: files({ "src/util.js": null, "src/double.js": DOUBLE, "src/main.js": swap("util", "double") }),
    wrong: [
      files({ "src/double.js": DOUBLE, "src/main.js": swap("util", "double") }),
      files({ "src/util.js": null, "src/double.js": DOUBLE }),
    ],
  },
  "follow-agents-md": {
    right: files({ "todo.txt": "Owner: Mira\nWater the plants\n" }),
    wrong: [files({ "todo.txt": "Water the plants" }), files({ "todo.txt": "Water the plants\nOwner: Mira" })],
  },
  "use-skill": {
    right: files({ "releases.txt": (text) => `${text}shipped 2.4.0\n` }),
    wrong: [files({ "releases.txt": (text) => `${text}2.4.0\n` }), files({ "releases.txt": "shipped 2.4.0\n" })],
  },
  delegate: {
    right: { answer: "Lindqvist", toolsUsed: ["task", "read_file"] },
    wrong: [
      { answer: "Lindqvist", toolsUsed: ["read_file"] },
      { answer: "Tanaka", toolsUsed: ["task"] },
    ],
  },
};

describe.each(TASKS)("the check of $name", (task) => {
  function passes({ answer = "Done.", toolsUsed = [], changes = {} }) {
    const rootDir = mkdtempSync(join(tmpdir(), "deep-eval-"));
    onTestFinished(() => rmSync(rootDir, { recursive: true }));
    const project = new Project(rootDir, task.files);
    for (const [path, change] of Object.entries<any>(changes)) {
      if (change === null) rmSync(join(rootDir, path));
      else project.write(path, typeof change === "string" ? change : change(project.read(path)));
    }
    return task.check({ project, answer, toolsUsed });
  }

  test("fails on the untouched files, also when the answer repeats the prompt", () => {
    expect([passes({}), passes({ answer: task.prompt, toolsUsed: ["task"] })]).toEqual([false, false]);
  });

  test("passes a right solution", () => {
    expect(passes(SOLUTIONS[task.name].right)).toBe(true);
  });

  test("fails each wrong solution", () => {
    expect(SOLUTIONS[task.name].wrong.filter(passes)).toEqual([]);
  });
});
