// What the page lends to numerics/kernel.py.
export * from "./elementwise";
export * from "./matmul";
export * from "./tally";
