// The address after the #: `#/learner/sam?why=add-like`. It never reaches the server.

export function readRoute() {
  const [, path, search] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  const [view = "", id] = path.split("/").slice(1).map(decode);
  return { view, id: id || undefined, params: Object.fromEntries(new URLSearchParams(search)) };
}

export function href(view, id, params = {}) {
  const search = String(new URLSearchParams(Object.entries(params).filter(([, value]) => value)));
  return `#/${view}${id ? `/${encodeURIComponent(id)}` : ""}${search && `?${search}`}`;
}

/** The present address with some parameters changed; null removes one. */
export function withParams(changes) {
  const { view, id, params } = readRoute();
  return href(view, id, { ...params, ...changes });
}

export const whyHref = (propositionId, learnerId) => withParams({ why: propositionId, who: learnerId });

export function go(address) {
  location.hash = address;
}

function decode(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
