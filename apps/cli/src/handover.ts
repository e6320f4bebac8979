// A hook hands its payload to the MCP server that the same host has started, and so starts no Node. The hook stays a
// command because a host runs the call when a hook of type `mcp_tool` fails. This one then answers by itself.
//
// The hook writes `PID.VIA` into the server's inbox, keeps it open and signals. The server unlinks the file,
// adds one line to it, and signals back. The signal is URG, which any other process with that id would ignore.
import { join } from 'node:path';
import { keelsonHome } from './homes.ts';

export const SIGNAL = 'SIGURG';
/** Holds the server's process id. */
export const SERVER_FILE = 'server';
/** Ends a payload that is whole. JSON has no raw form feed. */
export const END = '\f';
/** The line is this and the answer. Any other line tells the hook to answer by itself. */
export const ANSWERED = '=';

/** In it, each inbox is named `HOSTPID-HOST`. */
export const inboxes = (): string => join(keelsonHome(), 'inboxes');

/**
 * The launcher's part. `start` starts Keelson. A server has one second to take the payload
 * and ten to answer, or hooks pass it over until it is back. An action that both then hear counts once.
 */
export const handoverScript = (start: string): string => String.raw`by_itself() {
  trap '' URG
  [ -e "$call" ] && rm -f "$call"
  printf %s "$payload" | ${start} hook "$host"
  exit
}
take_answer() {
  [ ! -e "$call" ] && IFS= read -r answer <&4 || return 0
  kill $! 2>/dev/null
  case $answer in '${ANSWERED}'*) printf '%s\n' "${'$'}{answer#?}"; exit 0 ;; esac
  by_itself
}
hand_over() {
  trap take_answer URG
  printf '%s\f' "$payload" >&4 2>/dev/null && kill -URG "$server" 2>/dev/null || return
  for second in 1 2 3 4 5 6 7 8 9 10; do
    sleep 1 >/dev/null 2>&1 &
    wait $!
    take_answer
    [ ! -e "$call" ] && kill -0 "$server" 2>/dev/null || break
  done
  rm -f "$inbox/${SERVER_FILE}"
}
host=$2 inbox="${'$'}{KEELSON_HOME:-$HOME/.keelson}/inboxes/$PPID-$2"
if [ -z "$KEELSON_OFF$KEELSON_LANE" ] && [ -w "$inbox/${SERVER_FILE}" ] && read -r server <"$inbox/${SERVER_FILE}"; then
  payload=$(cat) call="$inbox/$$.$KEELSON_VIA"
  hand_over 4<>"$call"
  by_itself
fi`;
