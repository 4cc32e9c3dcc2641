// Who is working. Python decides that, and a copy is kept so that a page can show it at once.

import { keep, onKept, onNews, recall } from "./site.js";

const KEY = "learners";
const ALONE = { working: "", learners: [{ id: "", name: "", label: "" }] };

const kept = () => JSON.parse(recall(KEY)) ?? ALONE;

/** Everyone, and the id of the one who is working, as `answer_menu` gives them. */
export let people = kept();

/** A key for something that is the working learner's own. The first learner's are plain. */
export const ownKey = (key) => (people.working ? `learner-${people.working}/${key}` : key);

/** Follow the learners. `listener` is told whether it is someone else who is now working. */
export function followLearners(listener) {
  function take(latest) {
    if (JSON.stringify(latest) === JSON.stringify(people)) return;
    const someoneElse = latest.working !== people.working;
    people = latest;
    keep(KEY, JSON.stringify(people));
    listener(someoneElse);
  }
  // Only a change is news. Otherwise, while saves fail, two tabs could overrule each other for ever.
  let pythonSaid;
  onNews((news) => {
    if (!news.people || JSON.stringify(news.people) === pythonSaid) return;
    pythonSaid = JSON.stringify(news.people);
    take(news.people);
  });
  onKept((key) => key === KEY && take(kept()));
}
