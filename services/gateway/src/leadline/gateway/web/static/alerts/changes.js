// The page is drawn again after any change.
export const changes = new EventTarget();
export const changed = () => changes.dispatchEvent(new Event("change"));
