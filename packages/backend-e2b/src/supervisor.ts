// The scripts that run commands inside the sandbox. The service kills only the process that it started, and the SDK holds
// all output in memory. So these give a command a process group, kill that group at the end, and bound the output.
import { OUTPUT_DROPPED } from "./prompt.js";

/** A job's output lies in files of this size, of which the newest three are kept. */
export const PART_BYTES = 128 * 1024;
/** A job that its program has not looked at for this long is killed. A pause of the sandbox does not count. */
const LEASE_SECONDS = 90;

/** The command and the root come in variables, so that nothing in them needs quoting. */
const ENTER_ROOT = `
  mkdir -p "$DEEP_ROOT" && cd "$DEEP_ROOT" || exit
  command=$DEEP_COMMAND
  unset DEEP_COMMAND DEEP_ROOT`;

/** The relay is there to be killed, should a process that left the group still hold the pipe. */
const startGroup = (timeoutMs: number): string => `
  exec 3> >(exec cat)
  relay=$!
  timeout -s KILL ${timeoutMs / 1000} bash -c -- "$command" >&3 2>&1 3>&- &
  group=$!
  exec 3>&-`;

/** The leader is named too, since it may not have made its group yet. */
const KILL_GROUP = "kill -KILL -- $group -$group";

/** Sets `status` and `leftovers`. A process that was just killed gets a moment to go, and a dead one does not count. */
const END_GROUP = `
  wait $group
  status=$?
  leftovers=0
  for look in {1..6}; do
    kill -0 -- -$group || break
    (( look < 6 )) && sleep 0.02 && continue
    member="[)] [^Z] [0-9]+ $group "
    [[ $(cat /proc/[0-9]*/stat) =~ $member ]] && leftovers=1
  done
  kill -KILL -- -$group
  for _ in {1..300}; do kill -0 $relay || break; sleep 0.01; done
  kill $relay`;

/** Prints the command's output with its middle cut out, and reports on standard error. */
export function runScript({ timeoutMs, maxOutputBytes }: { timeoutMs: number; maxOutputBytes: number }): string {
  const headBytes = Math.floor(maxOutputBytes / 2);
  const tailBytes = maxOutputBytes - headBytes;
  return `
    ${ENTER_ROOT}
    {
      ${startGroup(timeoutMs)}
      echo "deep:group $group" >&2
      exec 4>&2 2>/dev/null
      ${END_GROUP}
      (( leftovers )) && echo "deep:leftovers" >&4
      exit $status
    } | {
      stdbuf -o0 head -c ${headBytes}
      tail=$(tail -c ${tailBytes + 1} | base64 -w0)
      if (( $(base64 -d <<<"$tail" | wc -c) > ${tailBytes} )); then
        echo "deep:truncated" >&2
        printf '\\n%s\\n' '${OUTPUT_DROPPED}'
      fi
      base64 -d <<<"$tail"
    }
    exit \${PIPESTATUS[0]}`;
}

const folderOf = (jobId: string): string => `job="\${TMPDIR:-/tmp}/deep-job-${jobId}"`;

/** Returns once the job runs. It holds no connection, which a pause would break: all that it has to say goes to files. */
export function startJobScript(jobId: string, timeoutMs: number): string {
  return `
    ${ENTER_ROOT}
    ${folderOf(jobId)}
    mkdir -m 700 "$job" || exit
    {
      {
        began=$(date +%s%3N)
        ${startGroup(timeoutMs)}
        {
          for (( quiet = 0; quiet < ${LEASE_SECONDS}; quiet++ )); do
            sleep 1
            [ -d "$job" ] || break
            [ -e "$job/seen" ] && rm "$job/seen" && quiet=0
          done
          ${KILL_GROUP}
        } >/dev/null &
        watchdog=$!
        echo $group > "$job/group"
        ${END_GROUP}
        kill $watchdog
        late=$(( $(date +%s%3N) - began >= ${Math.floor(timeoutMs)} ))
        echo "deep:ended $status $late $leftovers" > "$job/status"
      } | for (( part = 0; ; part++ )); do
        stdbuf -o0 head -c ${PART_BYTES} > "$job/$part.out"
        (( $(wc -c < "$job/$part.out") == ${PART_BYTES} )) || break
        rm -f "$job/$(( part - 2 )).out"
      done
      touch "$job/drained"
    } </dev/null >/dev/null 2>&1 &
    until [ -s "$job/group" ]; do kill -0 $! || [ -s "$job/group" ] || exit 1; sleep 0.01; done`;
}

/** Renews the lease, and prints how the job ended, if it has, and then its output from `offset` on. */
export function lookScript(jobId: string, offset: number): string {
  const [first, skip] = [Math.floor(offset / PART_BYTES), offset % PART_BYTES];
  return `
    ${folderOf(jobId)}
    cd "$job" || { echo "deep:missing"; exit 0; }
    touch seen
    [ -e drained ] && { cat status || echo "deep:missing"; }
    for file in *.out; do
      [ -e "$file" ] && (( (part = \${file%.out}) >= ${first} )) || continue
      skip=$(( part == ${first} ? ${skip} : 0 ))
      echo "deep:output $(( part * ${PART_BYTES} + skip )) $(tail -c +$(( skip + 1 )) "$file" | base64 -w0)"
    done`;
}

/** Once the job has a status, the number of its group may be another's. */
export function killJobScript(jobId: string): string {
  return `${folderOf(jobId)}; [ ! -e "$job/status" ] && read -r group < "$job/group" && ${KILL_GROUP}; true`;
}

export function removeJobScript(jobId: string): string {
  return `${folderOf(jobId)}; rm -rf "$job"`;
}
