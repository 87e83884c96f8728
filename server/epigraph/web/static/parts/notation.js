// Tutors write Markdown and LaTeX. This tidies the plainest of both for reading, and leaves the rest.

const BOLD = /(?<![\p{L}\p{N}*])\*\*(?=\S)[^*\n]+(?<=\S)\*\*(?!\*)/gu;
const MATHS = /\$\$([^$]+)\$\$|\$([^$\n]+)\$|\\\(([^\n]{1,300}?)\\\)/g;
const SIGNS = new Map(Object.entries({ times: "×", div: "÷", cdot: "·", le: "≤", ge: "≥", ne: "≠", pi: "π" }));

/**
 * What to show for each code point of `text`, so that offsets still hold. A formula stays as it
 * was typed if one of `cuts` falls inside it.
 */
export function readablePoints(text, cuts) {
  const points = [...text];
  const stretch = (match) => {
    const start = [...text.slice(0, match.index)].length;
    return [start, start + [...match[0]].length];
  };
  for (const [start, end] of [...text.matchAll(BOLD)].map(stretch)) {
    points.fill("", start, start + 2).fill("", end - 2, end);
  }
  for (const match of text.matchAll(MATHS)) {
    const plain = plainMaths(match[1] ?? match[2] ?? match[3]);
    const [start, end] = stretch(match);
    if (plain && !cuts.some((cut) => start < cut && cut < end)) points.fill("", start, end)[start] = plain;
  }
  return points;
}

/** Null unless it is LaTeX, which two prices are not, and all of it is understood. */
function plainMaths(latex) {
  const group = (part) => (/^(\d+|[a-z])$/i.test(part) ? part : `(${part})`);
  const plain = latex
    .replace(/\\([a-z]+)/g, (command, name) => SIGNS.get(name) ?? command)
    .replace(/(\d ?)?\\d?frac\{([^{}]+)\}\{([^{}]+)\}(?![\w^])/g, (_, whole, top, bottom) =>
      `${whole ? `${whole.trim()} ` : ""}${group(top)}/${group(bottom)}`,
    );
  return latex.includes("\\") && !/[\\{}]/.test(plain) ? plain.trim() : null;
}
