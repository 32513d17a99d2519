import { expect, test } from "vitest";
import { narrower, wider, withLayer, without } from "../../../web/src/figures/resize";

test("widths go by one up to 8, and then by powers of two", () => {
  expect([1, 7, 8, 80, 256].map(wider)).toEqual([2, 8, 16, 128, 512]);
  expect([1, 2, 8, 10, 16, 80].map(narrower)).toEqual([1, 1, 7, 8, 8, 64]);
});

test("a new layer is as wide as the hidden layer beside it", () => {
  expect(withLayer([784, 64, 32, 10], 1)).toEqual([784, 64, 64, 32, 10]);
  expect(withLayer([784, 64, 32, 10], 3)).toEqual([784, 64, 32, 32, 10]);
  expect(withLayer([4, 1], 1)).toEqual([4, 4, 1]);
  expect(without([784, 64, 32, 10], 1)).toEqual([784, 32, 10]);
});
