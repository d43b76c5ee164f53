import fc from "fast-check";

export type Call =
  /** Has an effect outside the thread. */
  | { kind: "pay" }
  /** The same, behind an approval. At "ignore", the user sends the next message in place of an answer. */
  | { kind: "deploy"; decision: "approve" | "reject" | "ignore" }
  /** Inserts a line. Each agent has a file of its own in state, and all share one on disk. */
  | { kind: "edit"; place: "state" | "disk" }
  | { kind: "odd"; data: OddData }
  | { kind: "task" | "background"; turns: Turn[] };

/** The calls of one reply. */
export type Turn = Call[];

export const ODD_DATA = ["deep", "record", "bigint", "large", "half a character"] as const;
export type OddData = (typeof ODD_DATA)[number];

const FAULT_KINDS = [
  "crash",
  "abort",
  "new message",
  "failed model call",
  "failed save",
  "hanging save",
  "lost lock",
  "repeated delivery",
  "second worker",
  "prune",
  "delete",
] as const;

export interface Fault {
  kind: (typeof FAULT_KINDS)[number];
  /** How many saves and calls pass, after the fault before it, until it strikes. */
  delay: number;
  /** Whether that save or call still takes effect. */
  isAfter: boolean;
}

/** A message that the user sends while the agent works. */
export interface Steer {
  when: "next" | "end";
  /** How many saves and calls pass, after the one before it, until it is sent. */
  delay: number;
}

/** At the end, the user takes back one turn after another, until none is left. */
export interface Undo {
  /** The file that the user first changes by hand. */
  ownEdit: "state" | "disk" | undefined;
  faults: Fault[];
}

export interface Scenario {
  /** The user's messages, each with the turns that the model takes for it. */
  messages: { turns: Turn[]; oddData: OddData | undefined }[];
  hasSummaries: boolean;
  /** The model's replies that the thread may have. Each costs one token. */
  budget: number | undefined;
  /** Whether an answer goes without its interrupt's id, where only one is open. */
  omitsIds: boolean;
  faults: Fault[];
  steers: Steer[];
  undo: Undo | undefined;
}

const oddData = fc.constantFrom(...ODD_DATA);

const plainCall: fc.Arbitrary<Call> = fc.oneof(
  fc.constant({ kind: "pay" as const }),
  fc.record({ kind: fc.constant("edit"), place: fc.constant("state") }),
  fc.record({ kind: fc.constant("edit"), place: fc.constant("disk") }),
  fc.record({ kind: fc.constant("deploy"), decision: fc.constantFrom("approve", "approve", "reject", "ignore") }),
  fc.record({ kind: fc.constant("odd"), data: oddData }),
);

function turnsOf(call: fc.Arbitrary<Call>, maxTurns: number): fc.Arbitrary<Turn[]> {
  return fc.array(fc.array(call, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: maxTurns });
}

const delegation = fc.record({ kind: fc.constantFrom("task", "task", "background"), turns: turnsOf(plainCall, 3) });
const topCall = fc.oneof({ arbitrary: plainCall, weight: 2 }, { arbitrary: delegation, weight: 1 });

function faultsOf(kind: fc.Arbitrary<Fault["kind"]>): fc.Arbitrary<Fault[]> {
  return fc.array(fc.record({ kind, delay: fc.nat(24), isAfter: fc.boolean() }), { maxLength: 5 });
}

/** A deletion ends the scenario, so it is rarer than the rest. */
const anyFault = fc.oneof(
  ...FAULT_KINDS.map((kind) => ({ arbitrary: fc.constant(kind), weight: kind === "delete" ? 1 : 3 })),
);

export const scenarios: fc.Arbitrary<Scenario> = fc.record({
  messages: fc.array(
    fc.record({
      turns: turnsOf(topCall, 2),
      oddData: fc.oneof(fc.constant(undefined), fc.constant(undefined), oddData),
    }),
    { minLength: 1, maxLength: 2 },
  ),
  hasSummaries: fc.boolean(),
  budget: fc.oneof(fc.constant(undefined), fc.constant(1000), fc.integer({ min: 2, max: 10 })),
  omitsIds: fc.boolean(),
  faults: fc.oneof(
    { arbitrary: faultsOf(fc.constant("crash")), weight: 1 },
    { arbitrary: faultsOf(anyFault), weight: 3 },
  ),
  steers: fc.array(fc.record({ when: fc.constantFrom("next", "end"), delay: fc.nat(12) }), { maxLength: 3 }),
  undo: fc.oneof(
    fc.constant(undefined),
    fc.record({
      ownEdit: fc.constantFrom(undefined, undefined, "state", "disk"),
      faults: fc.array(
        fc.record({
          kind: fc.constantFrom("crash", "failed save", "lost lock"),
          delay: fc.nat(3),
          isAfter: fc.boolean(),
        }),
        { maxLength: 2 },
      ),
    }),
  ),
});

/** The turns of every job, by its name: "m0" for the first message, and its call's id for a subagent's task. */
export function jobsOf({ messages }: Scenario): Map<string, Turn[]> {
  const jobs = new Map<string, Turn[]>();
  function add(job: string, turns: Turn[]): void {
    jobs.set(job, turns);
    for (const [id, call] of callsOf(job, turns)) if ("turns" in call) add(id, call.turns);
  }
  for (const [index, { turns }] of messages.entries()) add(`m${index}`, turns);
  return jobs;
}

/** A call's id names its job, its turn and its place in that turn. */
export function callsOf(job: string, turns: Turn[]): [id: string, call: Call][] {
  return turns.flatMap((calls, turn) => calls.map((call, index): [string, Call] => [`${job}_${turn}_${index}`, call]));
}

export function dataOf(kind: OddData): unknown {
  switch (kind) {
    case "deep":
      return Array.from({ length: 60 }).reduce((inner) => ({ inner }), "core");
    case "record":
      return { lc: 1, type: "constructor", id: ["no", "such", "Class"], kwargs: {} };
    case "bigint":
      return { count: 2n ** 70n };
    case "large":
      return "0123456789".repeat(8000);
    case "half a character":
      return "\ud83d and \0";
  }
}
