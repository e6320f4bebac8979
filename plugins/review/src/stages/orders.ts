// What the user ordered is no fault of the agent's.
import { isBareDiff } from '@keelson/contracts/dispatch';
import { type Order, Orders } from '@keelson/contracts/intake';
import type { ReviewedFinding } from '@keelson/contracts/review';
import type { RunContext } from '@keelson/plugin-kit';
import type { Found } from '../review-diff.ts';

/** Accepts, in the user's own words, each finding that is wholly about what they ordered. */
export async function withOrders(found: Found[], { run, service }: RunContext): Promise<ReviewedFinding[]> {
  const orders = !isBareDiff(run) && found.some(({ orderable }) => orderable) ? await service(Orders) : undefined;
  return found.map(({ orderable, ...finding }) => {
    if (!orders || !orderable) return finding;
    const { kinds, about, needsName } = orderable;
    const alike = found.flatMap((other) => (other.code === finding.code && other.orderable?.about) || []);
    const isOnly = new Set(alike.map(({ name, file }) => `${file} ${name}`)).size === 1;
    const counts = (order: Order | undefined): boolean => order !== undefined && (order.isSpecific || !needsName);
    const given = about.map((test) => kinds.map((kind) => orders.find(run, kind, { ...test, isOnly })).find(counts));
    return given.every(Boolean) && given[0] ? { ...finding, accepted: given[0].quote } : finding;
  });
}
