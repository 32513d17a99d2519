// Layer sizes as the controls make them. Only Python reads the sizes that a user types.

/** The text of the `layers` setting: "64,80*14,10". */
export function layersValue(sizes: number[]): string {
  const starts = sizes.flatMap((size, i) => (size === sizes[i - 1] ? [] : [i]));
  const runs = starts.map((start, i) => [sizes[start], (starts[i + 1] ?? sizes.length) - start]);
  return runs.map(([size, count]) => (count === 1 ? `${size}` : `${size}*${count}`)).join(",");
}

/** That text as Python writes a list: "[64] + [80]*14 + [10]". Any other text stays as it is. */
export function asList(value: string): string {
  if (!/^[1-9]\d*(\*\d+)?(,[1-9]\d*(\*\d+)?)*$/.test(value)) return value;
  const lists = value.split(",").map((run) => run.replace(/^\d+/, "[$&]"));
  return lists.join(" + ").replace(/\] \+ \[(?=\d+\](?!\*))/g, ", ");
}

/** The same ends with `depth` hidden layers between them: the last hidden width repeats, or the last ones go. */
export function withDepth(sizes: number[], depth: number): number[] {
  const hidden = sizes.slice(1, -1);
  const width = hidden.at(-1) ?? Math.max(...sizes);
  return [...sizes.slice(0, 1), ...Array.from({ length: depth }, (_, i) => hidden[i] ?? width), ...sizes.slice(-1)];
}
