import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { startProvider } from "#support/providers.js";
import { type Browser, type BrowserContextOptions, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { serviceWith, TOKEN_SECRET, tokenOf } from "./start.js";

const { CHROMIUM } = process.env;
const executablePath = CHROMIUM ?? "/usr/bin/chromium";
const TIMEOUT_MS = 30_000;

const until = <Value>(read: () => Value) => expect.poll(read, { timeout: TIMEOUT_MS, interval: 50 });

describe.skipIf(!CHROMIUM && !existsSync(executablePath))("in Chromium", { timeout: 120_000 }, () => {
  const service = serviceWith({ TOKEN_SECRET });
  let browser: Browser;

  beforeAll(async () => {
    [browser] = await Promise.all([chromium.launch({ executablePath }), service.start()]);
  }, 180_000);
  afterAll(() => Promise.all([browser?.close(), service.remove()]));

  const linkFor = async ({ url }) => `${url}/#token=${await tokenOf(crypto.randomUUID())}`;

  /** A new user at the page. The test fails if the page throws, or asks any other origin for anything. */
  async function open(link?: string, options?: BrowserContextOptions) {
    const url = link ?? (await linkFor(service));
    const page = await browser.newPage(options);
    page.setDefaultTimeout(TIMEOUT_MS);
    const faults: string[] = [];
    page.on("pageerror", ({ message }) => faults.push(message));
    page.on(
      "request",
      (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);

    const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
    return {
      page,
      button,
      press: (name: string | RegExp) => button(name).click(),
      sees: (text: string | RegExp) => page.getByText(text).first().waitFor(),
      textIn: (name: string) => page.getByRole("region", { name }).innerText(),
      texts: (selector: string) => page.locator(selector).allInnerTexts(),
      upload: (name: string, content: string | Buffer) =>
        page.locator("[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) }),
      say: async (text: string) => {
        await page.getByLabel("Message").fill(text);
        await button("Send").click();
      },
      download: async (name: string) => {
        const [file] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
        return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
      },
    };
  }

  test("a job shows its plan, question, subagent, diffs, file and cost, and can be undone", async () => {
    const { page, press, sees, textIn, texts, download } = await open();
    await sees("a script plays the model");

    await press(/^Plan a weekend/);
    await until(() => textIn("Plan")).toMatch(/0 of 4[^]*Find places to go/);
    await page.getByLabel("Your answer").fill("Old trams");
    await press("Answer");
    await until(() => textIn("Subagent general-purpose")).toMatch(/List files[^]*a short train ride away/);
    await until(() => texts(".diff ins")).toContain("# Lisbon: Old trams");
    await press("Approve");
    await until(() => texts(".diff del")).toEqual(["Evening: pack"]);
    await page.reload();
    await press("Approve");

    await page.getByRole("cell", { name: "Sunset and fado" }).waitFor();
    expect(await download("lisbon.md")).toEqual({
      name: "lisbon.md",
      text: expect.stringContaining("sunset at Graça"),
    });
    await until(() => textIn("Plan")).toContain("4 of 4");
    await until(() => textIn("Cost")).toMatch(/\$0\.0*[1-9][^]*made-up prices/);
    await press("Undo changes to 1 file");
    await sees("Undid the changes to /lisbon.md.");
    await until(() => textIn("Files")).not.toMatch(/lisbon|Undo/);
  });

  test("a rejected change is not made, and Always spares the next question", async () => {
    const { say, press, sees, texts } = await open();

    await say("One");
    await press("Reject");
    await sees("Not done");
    await until(() => texts("[aria-busy=true]")).toEqual([]);
    expect(await texts(".files li")).toEqual([]);
    await say("Two");
    await press("Always");
    await until(() => texts(".files li")).toHaveLength(1);
    await say("Three");

    await until(() => texts(".files li")).toHaveLength(2);
  });

  test("a second tab drops an approval that the first has given, and leaves a thread that it has deleted", async () => {
    const link = await linkFor(service);
    const first = await open(link);
    await first.say("One");
    const second = await open(link);
    await second.page.getByRole("link", { name: "One" }).click();
    await second.button("Approve").waitFor();

    await first.press("Approve");
    await second.sees("Wrote 3 bytes");
    await until(() => second.texts(".questions")).toEqual([]);

    await first.say("Count to 9999");
    await second.sees(/1, 2, 3/);
    first.page.once("dialog", (dialog) => void dialog.accept());
    await first.press("Delete One");
    await second.sees("What shall we work on?");
    expect(await second.texts(".from-user, .working")).toEqual([]);
  });

  test("a reload in mid-run rejoins it with what was typed meanwhile, and Stop stops it", async () => {
    const { page, say, press, sees, texts, button } = await open();
    const count = async () => (await texts(".markdown"))[0]?.split(",").length ?? 0;
    await say("Count to 9999");
    await sees(/1, 2, 3/);
    await Promise.all([page.waitForResponse(/commands$/), say("list")]);
    await button("Stop").waitFor();
    const before = await count();

    await page.reload();

    await until(count).toBeGreaterThan(before + 10);
    await until(() => texts(".from-user")).toEqual(["Count to 9999", "list"]);
    expect(await texts(".markdown")).toHaveLength(1);
    await press("Stop");
    await sees("You stopped this run.");
    await until(() => texts(".markdown")).toEqual([]);
    await press("Continue");
    await sees("/ is empty.");
    expect(await texts(".from-user")).toEqual(["Count to 9999", "list"]);
  });

  test("with no settings, the printed link opens the page, which outlives a killed server", async () => {
    const demo = serviceWith({});
    onTestFinished(() => demo.remove());
    await demo.start();
    const { say, press, sees, texts } = await open(/^Open (.*)$/m.exec(demo.printed)![1]);
    await say("Count to 100");
    await sees(/1, 2, 3/);

    await demo.kill();
    await sees("The connection is lost");
    await demo.start();

    await until(() => texts(".markdown")).toEqual([expect.stringMatching(/server\. 1, 2, [\d, ]+100\. Done\.$/)]);
    await until(() => texts(".working, .notice")).toEqual([]);

    await demo.kill();
    await say("list");
    await sees("The server cannot be reached.");
    await sees("Not sent");
    await demo.start();
    await press("Try again");
    await sees("/ is empty.");
    expect(await texts(".from-user")).toEqual(["Count to 100", "list"]);
  });

  test("markup in a file, a reply, a diff or a title stays text, and no image is loaded", async () => {
    const { page, upload, say, press, sees, texts, download } = await open();
    const pixel = `${service.url}/pixel.png`;
    const html = `<img src="${pixel}" onerror="alert(1)">`;
    const content = `${html}\n\n![chart](${pixel}) [run](javascript:alert(1)) [in](/#token=x) **bold**\n`;
    const asked: string[] = [];
    page.on("request", (request) => asked.push(request.url()));

    await say(html);
    await until(() => texts(".diff ins")).toEqual([html]);
    await upload("<i>.md", content);
    await sees("Uploaded /<i>.md.");
    await press("Send");

    await until(() => texts(".markdown strong")).toEqual(["bold"]);
    expect((await texts(".markdown")).at(-1)).toMatch(/<img src=[^]*Image not loaded: chart/);
    expect(await texts(".threads li a, h1")).toEqual([html, html]);
    expect(await texts("img, i, .markdown a")).toEqual([]);
    expect(asked).not.toContain(pixel);
    expect((await download("Download /<i>.md")).text).toBe(content);
  });

  test("on a phone in the dark, nothing overflows, and threads are opened and deleted in a drawer", async () => {
    const phone = {
      viewport: { width: 360, height: 700 },
      isMobile: true,
      hasTouch: true,
      colorScheme: "dark",
    } as const;
    const { page, say, press, sees, texts, upload } = await open(undefined, phone);
    const word = "x".repeat(70);
    await say(word);
    await page.getByRole("region", { name: "Approval" }).waitFor();
    expect(
      await page.locator("html, .scroller").evaluateAll((all) => all.map((e) => e.scrollWidth - e.clientWidth)),
    ).toEqual([0, 0]);
    expect(await page.evaluate("getComputedStyle(document.body).backgroundColor")).toBe("rgb(22, 25, 27)");

    await upload("big.bin", Buffer.alloc(10 * 1024 * 1024 + 1));
    await sees("big.bin is too large. A file may have 10 MiB.");
    await press("Dismiss");
    await press("Show threads");
    await page.getByRole("link", { name: "New thread" }).click();
    await sees("What shall we work on?");
    await press("Show threads");
    await page.getByRole("link", { name: word }).click();
    await until(() => texts(".diff ins")).toEqual([word]);
    await press("Show threads");
    page.once("dialog", (dialog) => void dialog.accept());
    await press(`Delete ${word}`);

    await sees("No threads yet.");
    await until(() => texts(".from-user")).toEqual([]);
  });

  test("without a valid token the page asks for one", async () => {
    const { page, press, sees } = await open(`${service.url}/#token=expired`);

    await page.getByLabel("Token").fill(await tokenOf("ann"));
    await press("Sign in");

    await sees("What shall we work on?");
    expect(page.url()).not.toContain("token");
  });

  test("with a key, the provider's client is used: a failure can be tried again, and two calls are decided in turn", async () => {
    const write = (name: string) => ({ name: "write_file", args: { file_path: `/${name}.md`, content: name } });
    const provider = await startProvider("anthropic", [
      { status: 401, message: "Bad key sk-secret" },
      { calls: [write("a"), write("b")] },
      "Saved **one** of them.",
    ]);
    const PRICES = JSON.stringify({ "claude-sonnet-4-6": { inputPerMillion: 100, outputPerMillion: 100 } });
    const env = { TOKEN_SECRET, PRICES, ANTHROPIC_API_KEY: "key", ANTHROPIC_BASE_URL: provider.url };
    const real = serviceWith(env, { isBundled: false });
    onTestFinished(() => real.remove().then(() => provider.close()));
    await real.start();
    const { page, say, press, sees, texts, textIn } = await open(await linkFor(real));

    await say("Save both");
    await sees("The run failed.");
    await page.reload();
    await sees("The run failed.");
    expect(await page.content()).not.toMatch(/sk-secret|Scripted/);
    await press("Try again");
    await sees("1 of 2");
    await press("Reject");
    await press("Approve");

    await sees("Saved one of them.");
    await until(() => texts(".files li .clipped")).toEqual(["b.md"]);
    await until(() => textIn("Cost")).toMatch(/\$0\.0*[1-9]/);
  });
});
