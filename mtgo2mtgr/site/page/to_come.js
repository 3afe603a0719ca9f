// A list that is opened while the older matches are still being converted.

import { ARCHIVE } from "./archive.js";
import { byId, counted, refill } from "./dom.js";

const SECONDS_TO_RELOAD = 10;
const SECONDS_TO_GIVE_UP = 300;

/**
 * Says that the figures are not final, and loads the page again whenever the reader has left it alone for a while.
 * @param {() => void} rememberThePlace
 */
export function showWhatIsToCome(rememberThePlace) {
  if (!ARCHIVE.toCome) return;
  const { matches, since } = ARCHIVE.toCome;
  const missing = `This list lacks up to ${counted(matches, "older match", "older matches")}`;
  const notice = byId("to-come");
  notice.hidden = false;
  if (Date.now() / 1000 - since > SECONDS_TO_GIVE_UP) {
    refill(notice, `${missing}, because converting has stopped. Start mtgo2mtgr again to finish it.`);
    return;
  }
  refill(notice, `${missing}, which are still being converted. It fills up by itself.`);
  let timer = 0;
  const waitAgain = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      rememberThePlace();
      location.reload();
    }, SECONDS_TO_RELOAD * 1000);
  };
  for (const event of ["input", "pointerdown", "scroll"]) addEventListener(event, waitAgain);
  waitAgain();
}
