// Streamlit sends a text area only when it loses the focus, or on Ctrl+Enter. This presses those
// keys for the visitor at each pause in their typing.

const PAUSE = 400; // milliseconds

export default function ({ data: [key] }) {
  let timer;
  const sendSoon = ({ target }) => {
    if (!target.matches(`.st-key-${key} textarea`)) return;
    const keys = { key: "Enter", ctrlKey: true, bubbles: true };
    clearTimeout(timer);
    timer = setTimeout(() => target.dispatchEvent(new KeyboardEvent("keydown", keys)), PAUSE);
  };
  document.addEventListener("input", sendSoon);
  return () => document.removeEventListener("input", sendSoon);
}
