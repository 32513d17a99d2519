// Changes to a network's sizes, one press at a time.

/** By one up to 8, and then from one power of two to the next. */
export const wider = (size: number): number => (size < 8 ? size + 1 : 2 ** (Math.floor(Math.log2(size)) + 1));
export const narrower = (size: number): number =>
  size <= 8 ? Math.max(1, size - 1) : 2 ** (Math.ceil(Math.log2(size)) - 1);

export const resized = (sizes: number[], index: number, size: number): number[] =>
  sizes.map((old, at) => (at === index ? size : old));

export const without = (sizes: number[], index: number): number[] => sizes.filter((_, at) => at !== index);

/** A new layer before column `index`, as wide as the hidden layer beside it. */
export function withLayer(sizes: number[], index: number): number[] {
  const neighbour = sizes.length > 2 ? sizes[Math.max(index - 1, 1)] : sizes[0];
  return [...sizes.slice(0, index), neighbour ?? 1, ...sizes.slice(index)];
}
