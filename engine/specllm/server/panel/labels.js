// The engine's errors name the fields of its API. The user sees labels, so those are put in.

/** A control stands for the field of its name, or for the one in its `data-field`. */
function labelOf(field, form) {
  const control = [...form.elements].find(({ name, dataset }) => (dataset.field ?? name) === field);
  const label = control?.closest("fieldset")?.querySelector("legend") ?? control?.labels[0];
  return label?.firstChild.textContent.trim();
}

/** The message of `error` in the words of `form`, which sent the request. */
export function inLabels(error, form) {
  const label = error.field && form && labelOf(error.field.match(/^\w*/)[0], form);
  if (!label) return error.message;
  const quoted = /(?:Setting |Benchmark option )?['`](\w[\w.[\]]*)['`]/g;
  return error.message.replace(quoted, (text, field) => (field === error.field ? `“${label}”` : text));
}
