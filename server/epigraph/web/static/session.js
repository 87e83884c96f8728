// The key. It lasts as long as a tab does, since school computers are shared.

const NAME = "epigraph.key";
const WAIT_FOR_TABS_MS = 200;
const tabs = new BroadcastChannel(NAME);

export const currentKey = () => sessionStorage.getItem(NAME);
export const keepKey = (key) => sessionStorage.setItem(NAME, key);
export const forgetKey = () => sessionStorage.removeItem(NAME);

/** Takes `key=` out of the address, so that it is not bookmarked or passed on with a link. */
export function takeKeyFromLink() {
  const found = location.hash.match(/[#?&]key=([^&]*)/);
  if (!found) return false;
  keepKey(new URLSearchParams(`key=${found[1]}`).get("key"));
  const rest = location.hash.replace(/key=[^&]*&?/, "").replace(/[#?&]$/, "");
  history.replaceState(null, "", location.pathname + rest);
  return true;
}

/** A link opened in a new tab borrows the key of a tab that is signed in, however late it comes. */
export function borrowKey() {
  if (currentKey()) return Promise.resolve();
  return new Promise((resolve) => {
    let proceed = resolve;
    tabs.addEventListener("message", function take({ data }) {
      if (!data.key || currentKey()) return;
      tabs.removeEventListener("message", take);
      keepKey(data.key);
      proceed();
    });
    setTimeout(() => {
      resolve();
      proceed = () => location.reload();
    }, WAIT_FOR_TABS_MS);
    tabs.postMessage({ ask: true });
  });
}

export function signOut() {
  tabs.postMessage({ signOut: true });
  leave();
}

function leave() {
  forgetKey();
  location.reload();
}

tabs.addEventListener("message", ({ data }) => {
  if (data.ask && currentKey()) tabs.postMessage({ key: currentKey() });
  if (data.signOut) leave();
});
