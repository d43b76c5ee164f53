// Fails if a package spells an internal of LangGraph or LangChain anywhere but in core's one folder for them.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REPO } from "./pack.js";

const INTERNAL =
  /__pregel_\w+|branch:to:|__overwrite__|~brand|\blg_name\b|\blc_kwargs\b|\b_updateId\b|\b_getModelInstance\b|\b_llmType\b|\b_profile\b|Symbol\.for\("langgraph/;

const ALLOWED = [
  "core/src/langgraph/",
  // The savers know LangGraph's tables.
  "postgres/src/",
  "sqlite/src/",
  // These stand in for a provider's client, or mend one, so they know its protected methods.
  "testing/src/scripted-model.ts",
  "middleware-model-compat/src/clients/",
];

const packages = join(REPO, "packages");
const sources = readdirSync(packages).flatMap((name) =>
  readdirSync(join(packages, name, "src"), { recursive: true, encoding: "utf8" }).map((path) =>
    join(name, "src", path),
  ),
);

for (const path of sources.filter((each) => each.endsWith(".ts") && !ALLOWED.some((start) => each.startsWith(start)))) {
  for (const [index, line] of readFileSync(join(packages, path), "utf8").split("\n").entries()) {
    const [found] = INTERNAL.exec(line) ?? [];
    if (found === undefined) continue;
    console.error(`packages/${path}:${index + 1} spells the internal "${found}". Reach it through core/src/langgraph.`);
    process.exitCode = 1;
  }
}
