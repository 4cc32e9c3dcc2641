// The menu that shows who is working, in JupyterLab and on the site. One click opens it, and a
// second changes the learner. `answer_menu` is its other half.

const ADD = "add";

/** The boards of every tab listen to this, and post to it when their learner changes. */
export const learnerChanges = new BroadcastChannel("domino-learner");

/** `send(request)` must pass a request to `answer_menu`, and give its reply. */
export function learnerMenu(send) {
  const menu = document.createElement("select");
  menu.className = "learner-menu";
  menu.setAttribute("aria-label", "Who is working");
  let people;

  menu.show = (latest) => {
    if (JSON.stringify(latest) !== JSON.stringify(people)) {
      const alone = latest.learners.length === 1;
      const option = ({ id, name, label }) => new Option(name || (alone ? "Just me" : label), id);
      menu.replaceChildren(...latest.learners.map(option), new Option("Add a learner…", ADD));
    }
    people = latest;
    menu.value = people.working;
  };

  function askNames() {
    const add = prompt("Your name? You will have your own answers, games and code.");
    if (!add?.trim()) return null;
    if (people.learners.length > 1 || people.learners[0].name) return { add };
    const first = prompt("And whose is the work that is here already? You may leave this empty.");
    return { add, first: first ?? "" };
  }

  menu.onchange = async () => {
    const request = menu.value === ADD ? askNames() : { choose: menu.value };
    if (!request) return menu.show(people);
    const failed = ({ message }) => ({ people, problem: `The learner was not changed. ${message}` });
    menu.disabled = true; // Python may have to start first.
    const reply = await send(request).catch(failed);
    menu.disabled = false;
    menu.focus();
    menu.show(reply.people);
    learnerChanges.postMessage("");
    if (reply.problem) alert(reply.problem);
  };
  return menu;
}
