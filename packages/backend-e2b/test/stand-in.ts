// A stand-in for E2B on loopback: its control plane, and the file and process APIs of a sandbox, quirks included.
// A sandbox is a temporary folder in the place of /home/user, and its commands are real processes. It isolates nothing.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";

const HOME = "/home/user";
const refuse = (status, code, message) => Object.assign(new Error(message), { status, body: { code, message } });

export async function startStandIn() {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "deep-e2b-")));
  const sandboxes = new Map();
  const service = {
    sandboxes,
    /** The body of each request to create a sandbox. */
    created: [] as any[],
    /** Gives the status with which to fail a request, if any. */
    fail: (_request): number | false | undefined => undefined,
    /** The output that commands have sent. */
    sentBytes: 0,
    /** How long the plan lets a sandbox run without a pause. */
    planHours: 1,
    pauses: 0,
    expireAll: () => sandboxes.forEach(expire),
  };

  function expire(sandbox) {
    if (sandbox.autoPause) pause(sandbox);
    else destroy(sandbox);
  }

  /** Processes outlast a pause, and connections do not. */
  function pause(sandbox) {
    sandbox.state = "paused";
    service.pauses++;
    for (const { response } of sandbox.running) response.destroy();
  }

  function destroy(sandbox) {
    sandboxes.delete(sandbox.sandboxID);
    for (const { child, response } of sandbox.running) {
      response.destroy();
      child.kill("SIGKILL");
    }
    killProcessesOf(sandbox);
  }

  function control({ method }, url, body): [number, unknown?] {
    const [, id, action] = /^(?:\/v2)?\/sandboxes(?:\/([^/]+))?(?:\/(\w+))?$/.exec(url.pathname) ?? [];
    const view = ({ sandboxID, state, startedAt, endAt }) => ({
      sandboxID,
      state,
      startedAt,
      endAt: new Date(endAt),
      envdVersion: "0.6.13",
    });
    const capMs = service.planHours * 3_600_000;
    if (body.timeout * 1000 > capMs)
      throw refuse(400, 400, `Timeout cannot be greater than ${service.planHours} hours`);
    if (!id && method === "GET") {
      const wanted = [...new URLSearchParams(url.searchParams.get("metadata") ?? "")];
      return [
        200,
        [...sandboxes.values()]
          .filter(({ metadata }) => wanted.every(([key, value]) => metadata[key] === value))
          .map(view),
      ];
    }
    if (!id) {
      const sandboxID = randomUUID();
      const times = { startedAt: new Date(), endAt: Date.now() + body.timeout * 1000 };
      const sandbox = {
        ...body,
        ...times,
        sandboxID,
        home: join(folder, sandboxID),
        state: "running",
        running: new Set(),
      };
      fs.mkdirSync(sandbox.home);
      sandboxes.set(sandboxID, sandbox);
      service.created.push(body);
      return [201, view(sandbox)];
    }
    const sandbox = sandboxes.get(id);
    if (!sandbox) throw refuse(404, 404, "Sandbox not found");
    if (method === "DELETE") destroy(sandbox);
    if (method === "GET") return [200, view(sandbox)];
    if (action === "pause" && sandbox.state === "paused") throw refuse(409, 409, "The sandbox is already paused");
    if (action === "pause") pause(sandbox);
    if (action !== "connect") return [204];
    if (sandbox.state === "paused") Object.assign(sandbox, { state: "running", startedAt: new Date(), endAt: 0 });
    // An extension stops at the cap, in silence.
    const endAt = Math.min(Date.now() + body.timeout * 1000, sandbox.startedAt.getTime() + capMs);
    sandbox.endAt = Math.max(sandbox.endAt, endAt);
    return [200, view(sandbox)];
  }

  function start(sandbox, { process: { cmd, args, envs = {} } }, request, response) {
    const onHost = (text) => text.replaceAll(HOME, sandbox.home);
    const env = Object.fromEntries(
      Object.entries({ ...envs, HOME, TMPDIR: HOME, STAND_IN_SANDBOX: sandbox.sandboxID }).map(([key, value]) => [
        key,
        onHost(value),
      ]),
    );
    const child = spawn(cmd, args.map(onHost), { cwd: sandbox.home, env, stdio: ["ignore", "pipe", "pipe"] });
    const send = (message, flag = 0) => {
      const json = Buffer.from(JSON.stringify(message));
      const header = Buffer.from([flag, 0, 0, 0, 0]);
      header.writeUInt32BE(json.length, 1);
      response.write(Buffer.concat([header, json]));
    };
    const run = { child, response };
    sandbox.running.add(run);
    response.writeHead(200, { "content-type": "application/connect+json" });
    send({ event: { start: { pid: child.pid } } });
    for (const stream of ["stdout", "stderr"]) {
      child[stream].on("data", (chunk) => {
        service.sentBytes += chunk.length;
        send({ event: { data: { [stream]: chunk.toString("base64") } } });
      });
    }
    // As in E2B: hanging up kills nothing, the deadline kills only this process, and the end waits for the pipes.
    const deadline = setTimeout(() => child.kill("SIGKILL"), Number(request.headers["connect-timeout-ms"]));
    child.on("close", (code) => {
      clearTimeout(deadline);
      sandbox.running.delete(run);
      send({ event: { end: { exitCode: code ?? -1, exited: code !== null } } });
      send({}, 2);
      response.end();
    });
  }

  async function route(request, response): Promise<[number, unknown?] | void> {
    const url = new URL(request.url, "http://127.0.0.1");
    const raw = await buffer(request);
    const isJson = request.headers["content-type"]?.startsWith("application/json") && raw.length > 0;
    const body = isJson ? JSON.parse(raw.toString()) : {};
    const status = service.fail(request);
    if (status) throw refuse(status, status, `Failed with ${status}`);
    for (const each of sandboxes.values()) if (each.state === "running" && each.endAt <= Date.now()) expire(each);
    if (url.pathname.includes("/sandboxes")) {
      if (request.headers["x-api-key"] !== apiKey) throw refuse(401, 401, "Invalid API key");
      return control(request, url, body);
    }
    const sandbox = sandboxes.get(request.headers["e2b-sandbox-id"]);
    if (sandbox?.state !== "running") throw refuse(502, 502, "The sandbox was not found");
    if (url.pathname === "/health") return [204];
    if (url.pathname.endsWith("/Start"))
      return start(sandbox, JSON.parse(raw.subarray(5).toString()), request, response);

    const files = fileApi(sandbox.home);
    const path = url.searchParams.get("path");
    try {
      if (!path) return [200, files[basename(url.pathname)](body)];
      if (request.method === "GET") return [200, files.download(path)];
      const form = await new Response(raw, { headers: { "content-type": request.headers["content-type"] } }).formData();
      return [200, files.upload(path, Buffer.from(await (form.get("file") as Blob).arrayBuffer()))];
    } catch (error: any) {
      if (error.code === "ENOENT") throw refuse(404, path ? 404 : "not_found", "no such file or directory");
      if (error.code === "EISDIR") throw refuse(400, path ? 400 : "invalid_argument", "is a directory");
      throw error.status ? error : refuse(500, path ? 500 : "internal", error.code);
    }
  }

  const server = createServer((request, response) => {
    const reply = (status, body) => {
      const isBytes = Buffer.isBuffer(body);
      response.writeHead(status, { "content-type": isBytes ? "application/octet-stream" : "application/json" });
      response.end(isBytes ? body : JSON.stringify(body));
    };
    route(request, response).then(
      (answer) => answer && reply(answer[0], answer[1]),
      (error) => reply(error.status ?? 500, error.body ?? { message: error.message }),
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const apiKey = `e2b_${"0".repeat(40)}`;

  return Object.assign(service, {
    options: { apiKey, connection: { apiUrl: url, sandboxUrl: url } },
    close() {
      sandboxes.forEach(destroy);
      server.close().closeAllConnections();
      fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  });
}

/** Everything in a sandbox ends with it. Its processes are known by a variable that they inherit. */
function killProcessesOf({ sandboxID }) {
  for (const pid of fs.readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    try {
      const isInside = fs.readFileSync(`/proc/${pid}/environ`, "utf8").includes(`STAND_IN_SANDBOX=${sandboxID}\0`);
      if (isInside) process.kill(Number(pid), "SIGKILL");
    } catch {
      // It has ended, or is another user's.
    }
  }
}

function fileApi(home) {
  const onHost = (path) => {
    if (!path.startsWith(`${HOME}/`)) throw refuse(403, "permission_denied", "The stand-in has only /home/user");
    return home + path.slice(HOME.length);
  };
  const withParent = (path) => (fs.mkdirSync(dirname(onHost(path)), { recursive: true }), onHost(path));

  /** A link has its target's type and its own size. One that leads nowhere has no type. */
  function entry(path) {
    const own = fs.lstatSync(onHost(path));
    const target = fs.existsSync(onHost(path)) ? fs.realpathSync(onHost(path)) : undefined;
    const stats = target ? fs.statSync(target) : own;
    const type = stats.isFile() ? "FILE_TYPE_FILE" : stats.isDirectory() ? "FILE_TYPE_DIRECTORY" : undefined;
    const symlinkTarget = own.isSymbolicLink() ? (target?.replace(home, HOME) ?? path) : undefined;
    const modifiedTime = own.mtime.toISOString();
    return {
      name: basename(path),
      path,
      type,
      size: String(own.size),
      mode: stats.mode & 0o777,
      modifiedTime,
      symlinkTarget,
    };
  }

  return {
    download: (path) => fs.readFileSync(onHost(path)),
    upload(path, bytes) {
      fs.writeFileSync(withParent(path), bytes, { mode: 0o644 });
      return [{ name: basename(path), path, type: "file" }];
    },
    Stat: ({ path }) => ({ entry: entry(path) }),
    ListDir: ({ path }) => ({ entries: fs.readdirSync(onHost(path)).map((name) => entry(`${path}/${name}`)) }),
    MakeDir({ path }) {
      if (!fs.mkdirSync(onHost(path), { recursive: true })) throw refuse(409, "already_exists", "directory exists");
      return { entry: entry(path) };
    },
    Move({ source, destination }) {
      fs.renameSync(onHost(source), withParent(destination));
      return { entry: entry(destination) };
    },
    Remove({ path }) {
      fs.rmSync(onHost(path), { recursive: true, force: true });
      return {};
    },
  };
}
