import { expect, test } from "vitest";
import { BACKENDS, glob, grep, play } from "./helpers.js";

const files = {
  "/src/ui/a.ts": "getUser(id)\ncafe\u0301\n",
  "/src/b.md": "text\n",
  "/data.bin": "\0\0\0getUser",
};

test.each([
  [grep("getUser|findUser"), "taken as literal text. With regex=true, there are matches, such as /src/ui/a.ts."],
  [grep("getUser\\|findUser"), "With regex=true and | in place of \\|, there are matches"],
  [grep("getUser\\|findUser", { regex: true }), "| in place of \\|"],
  [grep("getUser(id)", { regex: true }), "with regex=false, there are matches"],
  [grep("getuser"), "With ignore_case=true, there are matches"],
  [grep("caf\u00e9"), String.raw`With the pattern "cafe\u0301"`],
  [grep("getUser", { glob: "*.py" }), "No file was searched"],
  [grep("getUser", { path: "/data.bin" }), "/data.bin is binary"],
  [glob("*.ts"), 'With the pattern "**/*.ts", there are matches, such as /src/ui/a.ts.'],
  [glob("**/ui"), 'With the pattern "**/ui/**"'],
])("%j says what would have matched", async (call, hint) => {
  const { texts } = await play([call], { backend: BACKENDS.disk(), files });

  expect(texts[0]).toMatch(/^No matches\.\n/);
  expect(texts[0]).toContain(hint);
});

test("nothing is suggested that would find nothing, or everything", async () => {
  const calls = [grep("absent|missing"), grep("x || y"), grep("open("), glob("*.py")];

  expect((await play([calls], { files })).texts).toEqual(calls.map(() => "No matches."));
});

test("an empty result names what was ignored, and no hint names what is denied", async () => {
  const { texts } = await play([[glob("**/.env*"), grep("key|token"), glob("*.pem")]], {
    files: { "/.gitignore": ".env*", "/.env.local": "", "/.env.secret": "", "/keys/a.pem": "key" },
    permissions: [{ operations: ["read"], paths: ["/keys", "/.env.secret"], mode: "deny" }],
  });

  const ignored = "No matches.\n[Ignored, and searched only if given as the path: /.env.local]";
  expect(texts).toEqual([ignored, ignored, "No matches."]);
});
