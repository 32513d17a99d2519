/** What the code's first block is indented with. Python refuses a mixture of tabs and spaces. */
export const indentationOf = (code: string): string =>
  /^(?:def|class|if|for|while|with|try)\b.*:[ \t]*(?:#.*)?\n(?:[ \t]*(?:#.*)?\n)*(\t| +)[^\s#]/m.exec(code)?.[1] ??
  (/^\t/m.test(code) ? "\t" : "    ");
