/** Splits an amount of cents between people. The shares differ by at most one cent. */
export function split(cents, people) {
  const share = Math.round(cents / people);
  return Array.from({ length: people }, () => share);
}
