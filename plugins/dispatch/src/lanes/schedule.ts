// When each lane starts. It knows nothing of what a lane is or where it runs.

export interface Node {
  id: string;
  after: string[];
  browser?: boolean;
  estimate?: number;
}

/** In a larger plan, the order of a few lanes matters little, and trying orders takes long. */
const MAX_REHEARSED = 24;

/**
 * Most urgent first: the lane with the longest chain of work behind it, and then the one that most others wait for.
 * `nodes` has each after those that it waits for.
 */
export function byUrgency<Item extends Node>(nodes: Item[], capacity: number): Item[] {
  const known = nodes.flatMap(({ estimate }) => estimate ?? []);
  const usual = known.length > 0 ? known.reduce((sum, seconds) => sum + seconds) / known.length : 1;
  const own = ({ estimate }: Node): number => estimate ?? usual;
  const behind = new Map(nodes.map(({ id }) => [id, { chain: 0, waiting: new Set<string>() }]));
  for (const node of nodes.toReversed()) {
    const { chain = 0, waiting = [] } = behind.get(node.id) ?? {};
    for (const earlier of node.after.flatMap((id) => behind.get(id) ?? [])) {
      earlier.chain = Math.max(earlier.chain, chain + own(node));
      for (const id of [node.id, ...waiting]) earlier.waiting.add(id);
    }
  }
  // Browser lanes take turns, so together they are one more chain.
  const browsing = nodes.reduce((sum, node) => sum + (node.browser ? own(node) : 0), 0);
  const chainOf = (node: Node): number =>
    Math.max(own(node) + (behind.get(node.id)?.chain ?? 0), node.browser ? browsing : 0);
  const waitingFor = ({ id }: Node): number => behind.get(id)?.waiting.size ?? 0;
  const order = nodes.toSorted((a, b) => chainOf(b) - chainOf(a) || waitingFor(b) - waitingFor(a));
  const isWorthTrying = capacity > 1 && capacity < nodes.length && nodes.length <= MAX_REHEARSED;
  return isWorthTrying ? improved(order, (tried) => rehearse(tried, capacity, own)) : order;
}

/** Moves one lane at a time to the front of another, and keeps each move that shortens the whole. */
function improved<Item>(order: Item[], lengthOf: (order: Item[]) => number): Item[] {
  const length = lengthOf(order);
  for (const [from, item] of order.entries()) {
    for (let to = from - 1; to >= 0; to--) {
      const tried = order.toSpliced(from, 1).toSpliced(to, 0, item);
      if (lengthOf(tried) < length) return improved(tried, lengthOf);
    }
  }
  return order;
}

/** How long the lanes would take in this order, if each took its estimate. */
function rehearse(order: Node[], capacity: number, secondsOf: (node: Node) => number): number {
  const waiting = new Set(order);
  const unmet = new Set(order.map(({ id }) => id));
  const running = new Map<Node, number>();
  for (let now = 0; ; ) {
    for (const node of waiting) {
      if (running.size >= capacity || !mayStart(node, running.keys(), unmet)) continue;
      waiting.delete(node);
      running.set(node, now + secondsOf(node));
    }
    const [first] = [...running].sort(([, a], [, b]) => a - b);
    if (!first) return now;
    now = first[1];
    running.delete(first[0]);
    unmet.delete(first[0].id);
  }
}

const mayStart = (node: Node, running: Iterable<Node>, unmet: Set<string>): boolean =>
  !node.after.some((id) => unmet.has(id)) && !(node.browser && [...running].some(({ browser }) => browser));

/**
 * Starts each node as soon as those that it waits for have passed and there is room. One that waits for a node which is
 * not among `nodes` does not wait. If `run` throws, nothing more is started, and the error follows the last to end.
 */
export async function schedule<Item extends Node>(
  nodes: Item[],
  capacity: number,
  run: (node: Item, rank: number) => Promise<boolean>,
): Promise<void> {
  const waiting = new Map(byUrgency(nodes, capacity).map((node, rank) => [node, rank]));
  const unmet = new Set(nodes.map(({ id }) => id));
  const running = new Set<Item>();
  const errors: unknown[] = [];
  let wake = (): void => {};
  const start = async (node: Item, rank: number): Promise<void> => {
    waiting.delete(node);
    running.add(node);
    try {
      if (await run(node, rank)) unmet.delete(node.id);
    } catch (error) {
      errors.push(error);
    }
    running.delete(node);
    wake();
  };
  for (;;) {
    for (const [node, rank] of waiting) {
      if (running.size >= capacity || errors.length > 0) break;
      if (mayStart(node, running, unmet)) void start(node, rank);
    }
    if (running.size === 0) break;
    await new Promise<void>((resolve) => {
      wake = resolve;
    });
  }
  if (errors.length > 0) throw errors[0];
}
