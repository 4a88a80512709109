// Keeps an entry in the browser's history for each screen above the title, so that Back closes one.

/**
 * @param {(kind: string, text?: string) => void} send
 * @returns {(depth: number, address: string) => void} what to call whenever the screens change
 */
export function followScreens(send) {
  // An embedded game adds no entries, because the history belongs to the page around it.
  const mayPush = window.self === window.top;
  let wanted = { depth: 0, address: "" };
  /** The depth of the entry that the browser is at. */
  let at = Number(history.state?.depth ?? 0);
  let isTravelling = false;

  function catchUp() {
    if (isTravelling) return;
    if (at > wanted.depth) {
      isTravelling = true;
      return history.go(wanted.depth - at);
    }
    const url = location.pathname + location.search + wanted.address;
    try {
      // The current entry loses its link, or Back would open that link again on returning to it.
      if (at < wanted.depth) history.replaceState({ depth: at }, "", location.pathname + location.search);
      while (at < wanted.depth) {
        history.pushState({ depth: at + 1 }, "", url);
        at += 1;
      }
      history.replaceState({ depth: at }, "", url);
    } catch (error) {
      // The game still works on a page that is not allowed to change its address.
      console.warn(error);
    }
  }

  addEventListener("popstate", ({ state }) => {
    const isOurs = Number.isInteger(state?.depth);
    const wasTravelling = isTravelling;
    // A link that is opened in this tab adds an entry of its own.
    at = isOurs ? state.depth : at + Number(mayPush);
    isTravelling = false;
    if (!isOurs) history.replaceState({ depth: at }, "");
    if (!isOurs && location.hash) send("address", location.hash);
    else if (!wasTravelling && at < wanted.depth) send("back");
    else catchUp();
  });

  return (depth, address) => {
    wanted = { depth: mayPush ? depth : 0, address };
    catchUp();
  };
}
