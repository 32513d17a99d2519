// Two charts as one figure, with one legend, one table and one picture to save.
import { columnsFor, panels } from "./axes";
import type { Chart, Cursor } from "./chart";
import type { Box } from "./pen";

const HEADING = 18;

/** The cursor runs through the first chart and on into the second. */
function joined(first: Cursor, second: Cursor, titles: [string, string]): Cursor {
  const within = (index: number): [Cursor, number, string] =>
    index < first.count ? [first, index, titles[0]] : [second, index - first.count, titles[1]];
  return {
    count: first.count + second.count,
    selected: first.selected,
    describe(index) {
      const [cursor, own, title] = within(index);
      const [heading, ...lines] = cursor.describe(own);
      return [`${heading} · ${title}`, ...lines];
    },
    select(index) {
      const [cursor, own] = within(index);
      cursor.select?.(own);
    },
  };
}

export function pair(name: string, title: string, first: Chart, second: Chart): Chart {
  const split = first.cursor?.count ?? 0;
  return {
    ...first,
    name,
    title,
    summary: [first, second].map((chart) => `${chart.title}. ${chart.summary}`).join(" "),
    height: (width) => (2 / columnsFor(2, width, 300)) * (first.height(width) + HEADING),
    draw(pen, box, cursor) {
      const [left = box, right = box] = panels(2, box, 1.2);
      const draw = (chart: Chart, outer: Box, own?: number) => {
        const style = { align: "left", color: "ink", size: 13, fit: outer.right - outer.left - 8 } as const;
        pen.text(chart.title, [outer.left, outer.top + 10], style);
        return chart.draw(pen, { ...outer, top: outer.top + HEADING }, own);
      };
      const inSecond = cursor !== undefined && cursor >= split;
      const [one, other] = [
        draw(first, left, inSecond ? undefined : cursor),
        draw(second, right, inSecond ? cursor - split : undefined),
      ];
      return (point) => {
        const index = other?.(point)?.index;
        return index === undefined ? one?.(point) : { index: split + index };
      };
    },
    table() {
      const rowsOf = (chart: Chart) => chart.table().rows.map((row) => [chart.title, ...row]);
      return { header: [title, ...first.table().header], rows: [first, second].flatMap(rowsOf) };
    },
    cursor: first.cursor && second.cursor && joined(first.cursor, second.cursor, [first.title, second.title]),
  };
}
