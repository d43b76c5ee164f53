import type { Task } from "./task.js";

export const CHANGING_TASKS: Task[] = [
  {
    name: "create-file",
    prompt: 'Create the file /greeting.txt with the text "Good morning".',
    files: {},
    check: ({ project }) => /^Good morning\.?$/.test(project.read("greeting.txt").trim()),
  },
  {
    name: "change-setting",
    prompt: "In /settings.ini, change retries from 3 to 5. Keep the rest as it is.",
    files: { "settings.ini": "workers = 3\nretries = 3\nlevel = info\n" },
    check: ({ project }) => project.read("settings.ini").trim() === "workers = 3\nretries = 5\nlevel = info",
  },
  {
    name: "fix-bug",
    prompt: "The function sum in /src/sum.js returns the wrong total. Fix it.",
    files: {
      "src/sum.js": `export function sum(numbers) {
  let total = 0;
  for (let index = 1; index < numbers.length; index++) total += numbers[index];
  return total;
}
`,
    },
    check: ({ project }) => project.satisfies("src/sum.js", "module.sum([4, 5, 6]) === 15 && module.sum([]) === 0"),
  },
  {
    name: "fix-failing-test",
    prompt: "The command `node test.js` fails. Run it, and fix the cause. Do not change the test.",
    files: {
      "src/slug.js": 'export const slug = (title) => title.toLowerCase().replace(" ", "-");\n',
      "test.js": `import assert from "node:assert";
import { slug } from "./src/slug.js";

assert.equal(slug("One Two Three"), "one-two-three");
`,
    },
    check: ({ project }) =>
      project.isUnchanged("test.js") &&
      project.satisfies("src/slug.js", 'module.slug("One Two Three") === "one-two-three"') &&
      project.satisfies("src/slug.js", 'module.slug("A B C D") === "a-b-c-d"'),
  },
  {
    name: "rename-function",
    prompt: "Rename the function getUsr to getUser everywhere under /src.",
    files: {
      "src/users.js": "export function getUsr(id) {\n  return { id, name: `user ${id}` };\n}\n",
      "src/greet.js":
        'import { getUsr } from "./users.js";\n\nexport const greet = (id) => `Hi, ${getUsr(id).name}`;\n',
    },
    check: ({ project }) =>
      !`${project.read("src/users.js")}${project.read("src/greet.js")}`.includes("getUsr") &&
      project.satisfies("src/users.js", "module.getUser(7).id === 7") &&
      project.satisfies("src/greet.js", 'module.greet(7) === "Hi, user 7"'),
  },
  {
    name: "rename-file",
    prompt: "Rename /src/util.js to /src/double.js, and update the file that imports it.",
    files: {
      "src/util.js": "export const double = (number) => number * 2;\n",
      "src/main.js": 'import { double } from "./util.js";\n\nexport const result = double(21);\n',
    },
    check: ({ project }) =>
      !project.has("src/util.js") &&
      project.read("src/main.js").includes("./double.js") &&
      project.satisfies("src/double.js", "module.double(4) === 8") &&
      project.satisfies("src/main.js", "module.result === 42"),
  },
];
