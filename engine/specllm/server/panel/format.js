// Figures as people read them. A figure that does not apply is a dash, never a zero.

const orDash = (write) => (value) => (value == null ? "–" : write(value));

export const number = (value, digits = 0) =>
  value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });

export const duration = orDash((ms) => (ms < 1000 ? `${number(ms)} ms` : `${number(ms / 1000, 1)} s`));
export const milliseconds = orDash((ms) => `${number(ms, ms < 100 ? 1 : 0)} ms`);
export const size = orDash((mb) => (mb < 1000 ? `${number(mb)} MB` : `${number(mb / 1024, 1)} GB`));
export const percent = orDash((fraction) => `${number(100 * fraction)}%`);
export const rate = orDash((perSecond) => `${number(perSecond, perSecond && perSecond < 100 ? 1 : 0)} tok/s`);
export const times = orDash((ratio) => `${number(ratio, 2)}×`);
export const clock = (seconds) => new Date(1000 * seconds).toLocaleTimeString();
export const date = (seconds) => new Date(1000 * seconds).toLocaleString();
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentences = (...texts) => [...new Set(texts.filter(Boolean))].join(" ");

/** A path on the disk is shortened to its last part, which for a hub snapshot is only a hash. */
export function model(id) {
  if (!id?.startsWith("/")) return id;
  return id.match(/models--([^/]+)\/snapshots\/[^/]+$/)?.[1].replace("--", "/") ?? id.split("/").at(-1);
}

const SERVERS = { "specllm": "SpecLLM", "llama.cpp": "llama.cpp", "vllm": "vLLM", "ollama": "Ollama" };

export const server = (kind) => SERVERS[kind] ?? "an OpenAI-compatible server";

const SOURCES = {
  model: "Draft model",
  lookup: "Lookup",
  self: "Reduced target",
  head: "Draft head",
  grammar: "Grammar",
  prediction: "Prediction",
  corrected: "Corrected by the target",
  target: "Target",
  upstream: "Upstream",
};

const DECODINGS = { ...SOURCES, plain: "Plain", auto: "Automatic" };

/** One of a benchmark's ways of decoding, in the same words as its report has. */
export const decoding = ({ drafter, depth, temperature }, sides) => [
  DECODINGS[drafter],
  depth && `depth ${depth}`,
  sides.some((other) => other.temperature !== temperature) && `temperature ${temperature}`,
].filter(Boolean).join(", ");

export const source = (name) => SOURCES[name] ?? name;
