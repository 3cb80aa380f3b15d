// Connect Four in the page. It keeps the columns played, and the server knows the rules.
(() => {
  "use strict";
  const root = document.querySelector(".four");
  const find = (selector) => root.querySelector(selector);
  const columns = [...root.querySelectorAll(".columns button")];
  const hole = (row, column) => find(`[data-id="${row},${column}"]`);
  const ROWS = 6;
  let moves = [], human = 0; // the human makes the even moves, or the odd ones
  let reply = {}, trouble = "", asking = null;

  const isHumansTurn = () => moves.length % 2 === human;
  const canPlay = (column) => isHumansTurn() && !reply.over && moves.filter((m) => m === column).length < ROWS;

  function drawDiscs() {
    const discs = new Map(), heights = {};
    moves.forEach((column, i) => {
      heights[column] = (heights[column] ?? 0) + 1;
      discs.set(hole(ROWS - heights[column], column - 1), i);
    });
    const four = (reply.four ?? []).map((cell) => hole(...cell));
    for (const shape of root.querySelectorAll(".node")) {
      const i = discs.get(shape);
      shape.dataset.mark = i === undefined ? "plain" : i % 2 === human ? "t0" : "t1";
      shape.classList.toggle("latest", i === moves.length - 1);
      shape.classList.toggle("winning", four.includes(shape));
      shape.style.setProperty("--row", shape.dataset.id[0]);
    }
  }

  function status() {
    if (trouble) return "Your agent cannot move.";
    if (reply.over && !reply.four.length) return "It is a draw.";
    if (reply.over) return isHumansTurn() ? "Your agent wins!" : "You win!";
    if (!isHumansTurn()) return "Your agent is thinking…";
    return reply.move ? `It played ${reply.move}. Your move.` : "Your move. You are red.";
  }

  function draw() {
    drawDiscs();
    for (const button of columns) {
      const column = Number(button.value), [text, height] = reply.bars?.[column] ?? ["", 0];
      button.querySelector("b").textContent = text;
      button.querySelector("i").style.height = `${Math.min(Math.max(height, 0), 1) * 100}%`;
      button.classList.toggle("chosen", column === reply.move);
      button.setAttribute("aria-disabled", !canPlay(column));
      button.setAttribute("aria-label", `Column ${column} ${text}`);
    }
    find(".turn").textContent = status();
    find(".meaning").textContent = reply.meaning ? `Above the board you see ${reply.meaning}.` : "";
    find(".trouble").textContent = trouble;
    find(".trouble").hidden = find(".retry").hidden = !trouble;
    find(".undo").disabled = moves.length <= human;
  }

  /** Go to the position after `played`, and let the agent move if it is its turn. */
  async function go(played) {
    const mine = asking = {};
    [moves, reply, trouble] = [played, {}, ""];
    draw();
    if (isHumansTurn()) return;
    const [agent, effort] = find("select").value.split(" ");
    const body = JSON.stringify([agent, Number(effort), moves]);
    const {result, message} = await fetch(location.pathname, {method: "POST", body})
      .then((response) => response.json())
      .catch(() => ({message: "The program has stopped. Run python watch.py again."}));
    if (asking !== mine) return; // the position has changed since
    [reply, trouble] = [result ?? {}, message ?? ""];
    if (reply.move) moves = [...moves, reply.move];
    draw();
  }

  const play = (column) => canPlay(column) && go([...moves, column]);
  const start = (side) => { human = side; go([]); };
  for (const button of columns) button.onclick = () => play(Number(button.value));
  find(".first").onclick = () => start(0);
  find(".second").onclick = () => start(1);
  find(".retry").onclick = () => go(moves);
  find(".undo").onclick = () => go(moves.slice(0, isHumansTurn() ? -2 : -1));
  find("select").onchange = () => trouble && go(moves);
  document.addEventListener("keydown", ({key, ctrlKey, metaKey, altKey}) => {
    if (/^[1-7]$/.test(key) && root.offsetParent && !(ctrlKey || metaKey || altKey)) play(Number(key));
  });
  draw();
})();
