import { growingValue } from "@deep/core";
import { StateSchema } from "@langchain/langgraph";
import { z } from "zod";

export interface SkillMetadata {
  name: string;
  description: string;
  /** Of its `SKILL.md`. */
  path: string;
  license?: string;
  compatibility?: string;
  metadata?: Record<string, string>;
  /** For your program to read. Nothing enforces it. */
  allowedTools?: string[];
  targetAgents?: string[];
  /** If set, the model is not told of the skill. */
  disableModelInvocation?: boolean;
}

/** What came of reading one `SKILL.md`. */
export interface SkillFile {
  path: string;
  /** Unset if the file is of no use. */
  skill?: SkillMetadata;
  problems?: string[];
  /** Changes when the file does. Unset where that cannot be told without reading it. */
  stamp?: string;
  /** The place of its source in `sources`. Unset for a loader's. */
  sourceIndex?: number;
}

export interface Snapshot {
  version: 1;
  userId?: string;
  /** Whether every source answered. */
  isComplete: boolean;
  /** In the order of their sources, with those that lose a clash or are meant for other agents. */
  files: SkillFile[];
  /** What the thread has been warned of, so that it is not warned at every run. */
  warnings: string[];
}

// Only this middleware's own writes are ever read, so checking each field of 1,000 skills would buy nothing.
const object = <Value>(): z.ZodType<Value, Value> => z.custom<Value>().meta({ type: "object" });
const skills = z.array(object<SkillMetadata>());
const snapshot = object<Snapshot>();

const latest = <Value>(_old: Value, update: Value): Value => update;

/**
 * Input can set a public key, so the prompt is made from `_skills`, and `skillsMetadata` is a copy for programs.
 * Both are growing values, because some savers would store a plain key again at every step.
 */
export const stateSchema = new StateSchema({
  skillsMetadata: growingValue(skills.default([]), { updateSchema: skills, reducer: latest }),
  _skills: growingValue(snapshot.default({ version: 1, isComplete: false, files: [], warnings: [] }), {
    updateSchema: snapshot,
    reducer: latest,
  }),
});
