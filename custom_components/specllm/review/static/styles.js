// Every colour comes from Home Assistant's theme.

export const STYLES = `
:host {
  display: block;
  min-height: 100vh;
  background: var(--primary-background-color);
  color: var(--primary-text-color);
  font: 14px/1.5 var(--ha-font-family-body, Roboto, Noto, sans-serif);
  overflow-wrap: anywhere;
  /* The theme's own colours are too pale for small text, until they lean towards the text's. */
  --accent: color-mix(in srgb, var(--primary-color) 70%, var(--primary-text-color));
  --problem: color-mix(in srgb, var(--error-color) 75%, var(--primary-text-color));
  --tint: color-mix(in srgb, var(--primary-color) 14%, transparent);
  --radius: var(--ha-card-border-radius, 12px);
}
* { box-sizing: border-box; }
[hidden], p:empty, .choices:empty { display: none !important; }
h1, h2, h3, p, dl, dd, ul, blockquote, fieldset { margin: 0; padding: 0; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
button, input, select { font: inherit; color: inherit; }

header {
  position: sticky; top: 0; z-index: 1;
  display: flex; align-items: center; gap: 12px;
  height: var(--header-height, 56px); padding: 0 16px;
  background: var(--app-header-background-color);
  color: var(--app-header-text-color);
  border-bottom: var(--app-header-border-bottom, 1px solid var(--divider-color));
}
h1 { font-size: 20px; font-weight: 400; }
h2 { font-size: 18px; font-weight: 400; }
h3 { font-size: 16px; font-weight: 500; }
main { max-width: 820px; margin: 0 auto; padding: 8px 16px 32px; }
.stack { display: flex; flex-direction: column; gap: 12px; }
.quiet, dt, .empty { color: var(--secondary-text-color); }
.quiet { font-size: 13px; }
.problem, .failed, .refused, .partly { color: var(--problem); }
.tag { padding: 1px 8px; border-radius: 10px; background: var(--tint); font-size: 12px; white-space: nowrap; }
.error {
  padding: 8px 12px; border-radius: 8px; color: var(--problem);
  background: color-mix(in srgb, var(--error-color) 12%, transparent);
}
.empty { padding: 24px 16px; border: 1px dashed var(--divider-color); border-radius: var(--radius); text-align: center; }

button {
  flex: none; min-height: 40px; padding: 0 16px; cursor: pointer;
  border: 1px solid var(--divider-color); border-radius: 20px;
  background: none; color: var(--accent); font-weight: 500;
}
@media (hover: hover) { button:hover { background: var(--tint); } }
button.primary { border: 0; background: var(--accent); color: var(--card-background-color); }
button.menu { width: 48px; height: 48px; margin-inline-start: -12px; padding: 0; border: 0; border-radius: 50%; color: inherit; }
button.chip { flex: initial; min-height: 32px; padding: 0 12px; font-weight: 400; }
button.link {
  min-height: 28px; margin-inline-end: 8px; padding: 0; border: 0; border-radius: 0;
  background: none; font-weight: 400; text-align: start; text-decoration: underline;
}
[role=tablist] { display: flex; border-bottom: 1px solid var(--divider-color); }
[role=tab] {
  flex: 0 1 auto; min-height: 48px; border: 0; border-bottom: 2px solid transparent; border-radius: 0;
  color: var(--secondary-text-color); outline-offset: -2px; overflow-wrap: normal; word-break: keep-all;
}
[role=tab][aria-selected=true] { border-color: var(--primary-color); color: var(--accent); }

.tools { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 4px 8px; }
.tools p { width: 100%; }
.field { display: flex; flex-direction: column; gap: 4px; font-weight: 500; }
.field input, .field select {
  width: 100%; height: 44px; padding: 0 12px; font-size: 16px; font-weight: 400;
  border: 1px solid var(--input-outlined-idle-border-color, var(--divider-color)); border-radius: 8px;
  background: var(--card-background-color); outline-offset: -1px;
}
::placeholder { color: var(--secondary-text-color); }
.option { display: flex; align-items: center; gap: 12px; min-height: 36px; cursor: pointer; }
.option input { flex: none; width: 18px; height: 18px; margin: 0; accent-color: var(--primary-color); cursor: inherit; }
.option [role=switch] {
  appearance: none; width: 40px; height: 22px; border-radius: 11px;
  background: radial-gradient(circle, var(--card-background-color) 7.5px, transparent 8.5px)
    left / 22px 22px no-repeat var(--secondary-text-color);
}
.option [role=switch]:checked { background-color: var(--primary-color); background-position: right; }
@media (forced-colors: active) { .option [role=switch] { appearance: auto; } }

.rows h2 { margin-top: 8px; }
article {
  display: flex; flex-direction: column; gap: 8px; padding: 12px 16px;
  border: 1px solid var(--ha-card-border-color, var(--divider-color)); border-radius: var(--radius);
  background: var(--ha-card-background, var(--card-background-color));
}
article button { scroll-margin-top: 72px; }
.top { display: flex; align-items: start; justify-content: space-between; gap: 12px; }
dl { display: grid; grid-template-columns: 6.5em 1fr; gap: 4px 12px; }
ul { list-style: none; }

dialog {
  width: 560px; max-height: calc(100dvh - 48px); margin: 24px auto auto; padding: 0;
  border: 1px solid var(--divider-color); border-radius: 24px;
  background: var(--card-background-color); color: inherit;
}
dialog[open] { display: flex; }
dialog::backdrop { background: var(--mdc-dialog-scrim-color, rgb(0 0 0 / 50%)); }
form { display: flex; flex: 1; flex-direction: column; min-width: 0; }
form h2 { padding: 20px 24px 8px; font-size: 20px; }
form .body { flex: 1; padding: 4px 24px; overflow-y: auto; }
form .error { margin: 8px 24px 0; }
footer { display: flex; justify-content: end; gap: 8px; padding: 12px 24px 16px; }
blockquote { padding-inline-start: 12px; border-inline-start: 3px solid var(--primary-color); font-size: 16px; }
fieldset { border: 0; }
legend { padding: 0; font-weight: 500; }
.chips { display: flex; flex-wrap: wrap; gap: 8px; }
.choices { max-height: 216px; overflow-y: auto; border: 1px solid var(--divider-color); border-radius: 8px; }
.choices .option { padding: 4px 12px; }
.choices .option:hover, .choices .option:has(:checked) { background: var(--tint); }
.detail { display: block; }
.fact { display: inline-block; }

@media (max-width: 600px) {
  main { padding-inline: 8px; }
  .tools, .rows h2 { padding-inline: 4px; }
  [role=tab] { flex-grow: 1; padding: 0 6px; }
  article { padding-inline: 12px; }
  dl { grid-template-columns: 6em 1fr; column-gap: 8px; }
  dialog {
    width: 100%; max-width: none; height: 100dvh; max-height: none; margin: 0; border: 0; border-radius: 0;
    padding: var(--safe-area-inset-top, 0) 0 var(--safe-area-inset-bottom, 0);
  }
  form h2, form .body, footer { padding-inline: 16px; }
  form .error { margin-inline: 16px; }
  .choices { max-height: none; }
}
`;
