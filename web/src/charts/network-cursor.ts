// What the pointer and the arrow keys visit in a drawn network.
import type { Point } from "../report";
import { type Bundle, type Layout, MOST_NEURONS } from "./network-layout";
import { contains } from "./pen";
import { distance } from "./wires";

/** One weight, which is both a connection and a cell of its matrix. With row and column -1, the layer's signal. */
export interface Cell {
  layer: number;
  row: number;
  column: number;
}

const BASE = MOST_NEURONS + 1;
const NEAR = 8;

export const indexOf = ({ layer, row, column }: Cell): number => (layer * BASE + row + 1) * BASE + column + 1;

export const cellOf = (index: number): Cell => ({
  layer: Math.floor(index / BASE ** 2),
  row: (Math.floor(index / BASE) % BASE) - 1,
  column: (index % BASE) - 1,
});

function least<T>(things: T[], cost: (thing: T) => number): T | undefined {
  const costs = things.map(cost);
  return things[costs.indexOf(Math.min(...costs))];
}

export function cellAt({ bundles, ribbons, xOf }: Layout, point: Point, layers: number): Cell | undefined {
  const [x, y] = point;
  if (y >= (ribbons[0]?.top ?? 0)) {
    const signals = Array.from({ length: layers }, (_, layer) => ({ layer, row: -1, column: -1 }));
    return least(signals, ({ layer }) => Math.abs(xOf(layer + 1) - x));
  }
  const bundle = bundles.find(({ from, to }) => from.x <= x && x <= to.x);
  if (!bundle) return undefined;
  const { layer, from, to, matrix, cell } = bundle;
  if (contains(matrix, point)) {
    const row = Math.min(Math.floor((y - matrix.top) / cell), from.neurons.length - 1);
    return { layer, row, column: Math.min(Math.floor((x - matrix.left) / cell), to.neurons.length - 1) };
  }
  const wires = from.neurons.flatMap((start, row) =>
    to.neurons.map((end, column) => ({ row, column, away: distance(start, end, point) })),
  );
  const nearest = least(wires, ({ away }) => away);
  return nearest && nearest.away < NEAR ? { layer, row: nearest.row, column: nearest.column } : undefined;
}

/** The arrow keys walk the matrices as one grid. Below a matrix's last row lies its layer's signal. */
export function moveCell(bundles: Bundle[], now: Cell | undefined, key: string): Cell | undefined {
  const at = bundles.findIndex(({ layer }) => layer === now?.layer);
  const into = (index: number, row: number, column: number): Cell | undefined => {
    const bundle = bundles[index];
    if (!bundle) return now;
    const { layer, from, to } = bundle;
    if (row < 0) return { layer, row, column: -1 };
    return { layer, row: Math.min(row, from.neurons.length - 1), column: Math.min(column, to.neurons.length - 1) };
  };
  if (key === "Home") return into(0, 0, 0);
  if (key === "End") return into(bundles.length - 1, 0, 0);
  if (!key.startsWith("Arrow")) return undefined;
  const bundle = bundles[at];
  if (!now || !bundle) return into(0, 0, 0);
  const { row, column } = now;
  const [rows, columns] = [bundle.from.neurons.length, bundle.to.neurons.length];
  if (key === "ArrowLeft") return column > 0 ? into(at, row, column - 1) : into(at - 1, row, MOST_NEURONS);
  if (key === "ArrowRight") return row >= 0 && column + 1 < columns ? into(at, row, column + 1) : into(at + 1, row, 0);
  if (key === "ArrowUp") return row < 0 ? into(at, rows - 1, 0) : into(at, Math.max(row - 1, 0), column);
  return into(at, row < 0 || row + 1 === rows ? -1 : row + 1, column);
}
