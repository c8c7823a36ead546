// Moving and resizing a tile, by its two handles: with a pointer, or with the arrow keys.
import { messageOf } from "../api.js";
import { toast } from "../components.js";
import { say } from "../dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const COLUMNS = 12;
const within = (value, most) => Math.max(2, Math.min(most, value));

function save(board, { tile }, fields, said) {
  toast(said);
  board.change("change_tile", { tile_id: tile.id, ...fields }).catch((error) => {
    toast(messageOf(error));
    board.load();
  });
}

/** Calls `move` for each move of the pointer, until it is let go. */
function drag(event, { node }, move, end) {
  if (event.button !== 0) return;
  const ended = new AbortController();
  const stop = () => {
    ended.abort();
    node.classList.remove("dragged");
    end();
  };
  event.preventDefault();
  node.classList.add("dragged");
  for (const [name, listener] of Object.entries({ pointermove: move, pointerup: stop, pointercancel: stop })) addEventListener(name, listener, { signal: ended.signal });
}

export function grip(board, view, event) {
  const nodes = () => [...board.grid.children];
  const place = () => nodes().indexOf(view.node);
  // Its neighbours move, since a node that is moved loses the focus and a touch.
  const moveTo = (at) => (at > place() ? view.node.before(...nodes().slice(place() + 1, at + 1)) : view.node.after(...nodes().slice(at, place())));
  const start = place();
  const end = () => place() !== start && save(board, view, { position: place() }, say("dash_moved", { position: place() + 1, count: nodes().length }));
  if (event.type === "pointerdown") {
    let last;
    const move = ({ clientX, clientY }) => {
      const under = () => document.elementFromPoint(clientX, clientY)?.closest(".tile");
      // A larger tile may still be under the pointer after the two have changed places.
      if (under() && under() !== last) moveTo(nodes().indexOf(under()));
      last = under();
    };
    return drag(event, view, move, end);
  }
  if (!ARROWS[event.key]) return;
  event.preventDefault();
  moveTo(Math.max(0, start + ARROWS[event.key][0] + ARROWS[event.key][1]));
  view.node.scrollIntoView({ block: "nearest" });
  end();
}

export function corner(board, view, event) {
  const { width, height } = view.tile;
  const grow = ([columns, rows]) => view.resize({ width: within(width + columns, COLUMNS), height: within(height + rows, 10) });
  const end = () => {
    const size = { width: view.tile.width, height: view.tile.height };
    if (size.width !== width || size.height !== height) save(board, view, size, say("dash_resized", size));
  };
  if (event.type === "pointerdown") {
    const [column, row] = [board.grid.offsetWidth / COLUMNS, view.node.offsetHeight / height];
    return drag(event, view, ({ clientX, clientY }) => grow([Math.round((clientX - event.clientX) / column), Math.round((clientY - event.clientY) / row)]), end);
  }
  if (!ARROWS[event.key]) return;
  event.preventDefault();
  grow(ARROWS[event.key]);
  end();
}
