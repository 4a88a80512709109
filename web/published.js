// Reads the pack that `latchkey publish` has put into the page. The main game's page has none.

const slot = document.querySelector("#pack")?.textContent;

/** @type {{ home: string, text: string } | null} The prefix of the pack's saves, and the pack as RON. */
export const published = slot ? JSON.parse(slot) : null;
