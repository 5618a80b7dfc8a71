// A virtual DOM: views return plain objects, and `patch` makes the page match them.
// Text only ever enters a page as text.

/**
 * @typedef {Record<string, unknown>} Props Attributes, `on…` handlers, and two of its own: `key`
 *   tells an element from its siblings, and `hook` is called with it after each patch.
 * @typedef {{tag: string, props: Props, children: (VNode | string)[]}} VNode
 * @typedef {VNode | string | false | null | undefined} Child
 * @typedef {(element: HTMLElement) => void} Hook
 */

/** What the visitor can change, so that the attribute would no longer show. */
const LIVE_PROPS = ["checked", "value"];
/** @type {WeakMap<Node, VNode>} */
const drawnFrom = new WeakMap();

/** @type {(tag: string, props?: Props, ...children: (Child | Child[])[]) => VNode} */
export function h(tag, props = {}, ...children) {
  return { tag, props, children: children.flat().flatMap((child) => child || []) };
}

/** @type {(...names: (string | false | null | undefined)[]) => string} */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @type {(parent: HTMLElement, children: Child[]) => void} */
export function patch(parent, children) {
  /** @type {(() => void)[]} */
  const hooks = [];
  patchChildren(parent, h("", {}, children).children, hooks);
  for (const hook of hooks) hook();
}

/** @param {VNode | string | undefined} node */
function identityOf(node) {
  return typeof node === "object" ? `${node.tag} ${node.props.key ?? node.props.id}` : typeof node;
}

/** @type {(parent: HTMLElement, children: (VNode | string)[], hooks: (() => void)[]) => void} */
function patchChildren(parent, children, hooks) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const identity = identityOf(node instanceof Text ? "" : drawnFrom.get(node));
    spare.set(identity, [...(spare.get(identity) ?? []), node]);
  }
  const reused = children.map((child) => spare.get(identityOf(child))?.shift());
  // Removing first spares the rest a move, which would cost an element its focus.
  for (const node of [...spare.values()].flat()) node.remove();
  for (const [place, child] of children.entries()) {
    const isText = typeof child === "string";
    const node = reused[place] ?? (isText ? new Text() : document.createElement(child.tag));
    if (!isText) patchElement(/** @type {HTMLElement} */ (node), child, hooks);
    else if (node.nodeValue !== child) node.nodeValue = child;
    const there = parent.childNodes[place] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  }
}

/** @type {(element: HTMLElement, node: VNode, hooks: (() => void)[]) => void} */
function patchElement(element, node, hooks) {
  const old = drawnFrom.get(element) ?? h(node.tag);
  drawnFrom.set(element, node);
  for (const name of Object.keys({ ...old.props, ...node.props })) {
    const value = node.props[name];
    if (name === "key" || name === "hook") continue;
    if (name.startsWith("on")) Reflect.set(element, name, value || null);
    else if (LIVE_PROPS.includes(name) && element.matches("input, textarea")) {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value);
    } else if (value !== old.props[name]) setAttribute(element, name, value);
  }
  // One that never had children is left for its hook to fill.
  if (old.children.length || node.children.length) patchChildren(element, node.children, hooks);
  const hook = /** @type {Hook | undefined} */ (node.props.hook);
  if (hook) hooks.push(() => hook(element));
}

/** @type {(element: HTMLElement, name: string, value: unknown) => void} */
function setAttribute(element, name, value) {
  if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
  else if (value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}
