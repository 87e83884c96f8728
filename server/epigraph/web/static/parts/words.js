// Numbers and times, as people say them.

const DAY_MS = 86_400_000;
const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
const midnight = (time) => new Date(time).setHours(0, 0, 0, 0);

export const count = (n, one, many = `${one}s`) => `${n.toLocaleString()} ${n === 1 ? one : many}`;
export const percent = (share) => `${Math.round(share * 100)}%`;
export const day = (time) => relative.format(Math.round((midnight(time) - midnight(Date.now())) / DAY_MS), "day");
export const moment = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
export const sentenceCase = (name) => name[0].toUpperCase() + name.slice(1).toLowerCase().replace(/[_-]/g, " ");
