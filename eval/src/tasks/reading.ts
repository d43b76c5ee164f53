import { namesOnly, type Task } from "./task.js";

export const READING_TASKS: Task[] = [
  {
    name: "read-value",
    prompt: "Which port does /config.json set?",
    files: { "config.json": '{ "host": "localhost", "port": 7319 }\n' },
    check: ({ answer, project }) => namesOnly(answer, "7319", []) && project.isUnchanged("config.json"),
  },
  {
    name: "find-definition",
    prompt: "Which file under /src defines the function roundPrice? Name only that file.",
    files: {
      "src/basket.js": 'import { roundPrice } from "./helpers.js";\n\nexport const total = (sum) => roundPrice(sum);\n',
      "src/helpers.js": "export function roundPrice(cents) {\n  return Math.round(cents);\n}\n",
      "src/prices.js": "export const PRICES = { tea: 350 };\n",
    },
    check: ({ answer }) => namesOnly(answer, "helpers.js", ["basket.js", "prices.js"]),
  },
  {
    name: "find-in-logs",
    prompt: "One order in the logs under /logs was declined. Give the id of that order, and no other id.",
    files: {
      "logs/monday.log": "order K204 paid\norder K377 paid\n",
      "logs/tuesday.log": "order K518 paid\norder K862 declined\norder K940 refunded\n",
    },
    check: ({ answer }) => namesOnly(answer, "K862", ["K204", "K377", "K518", "K940"]),
  },
];
