// A grid of signed values as cells of two colours: for heat maps and decision boundaries.
import type { Grid } from "../report";
import type { Box, Pen } from "./pen";
import { shade } from "./style";

/** Row by row, from -1 to 1. */
export function cellsOf({ shape: [rows, columns], cells }: Grid): number[][] {
  const bytes = Int8Array.from(atob(cells), (character) => character.charCodeAt(0));
  return Array.from({ length: rows }, (_, row) =>
    [...bytes.subarray(row * columns, (row + 1) * columns)].map((byte) => byte / 127),
  );
}

/** The size that gets full colour when these grids share one scale. */
export const sharedPeak = (grids: Grid[]): number => Math.max(0, ...grids.map(({ peak }) => peak ?? 0));

/** How much of full colour a grid's own peak gets on a shared scale. */
export const shareOf = (grid: Grid, peak: number): number => (peak ? (grid.peak ?? peak) / peak : 0);

/** A cell's value, to the digits that its byte holds. */
export const weightOf = ({ peak }: Grid, cell: number): number | null => peak && Number((cell * peak).toPrecision(2));

export function drawGrid(pen: Pen, grid: Grid, box: Box, { smooth = false, opacity = 1, share = 1 } = {}): void {
  const [height, width] = grid.shape;
  const small = Object.assign(document.createElement("canvas"), { width, height });
  const context = small.getContext("2d", { willReadFrequently: true });
  if (!context) return;
  const colors = ["negative", "positive"].map((name) => {
    context.fillStyle = pen.color(name);
    context.fillRect(0, 0, 1, 1);
    return [...context.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
  });
  const pixels = cellsOf(grid)
    .flat()
    .flatMap((value) => [...(colors[Number(value > 0)] ?? []), 255 * opacity * shade(share * value)]);
  context.putImageData(new ImageData(Uint8ClampedArray.from(pixels), width), 0, 0);
  pen.rectangle(box, "grid", 0.6);
  pen.context.imageSmoothingEnabled = smooth;
  pen.context.drawImage(small, box.left, box.top, box.right - box.left, box.bottom - box.top);
}
