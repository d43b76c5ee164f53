import type { ChatModel } from "@deep/core";

/** Which models to leave alone for now. That is a fact about a model, so all threads share it. */
export class CoolDowns {
  readonly #barredUntil = new WeakMap<ChatModel, number>();
  readonly #avoidedUntil = new WeakMap<ChatModel, number>();

  /** For a provider that asked for a pause: the model is not called until it is over. */
  bar(model: ChatModel, durationMs: number): void {
    this.#barredUntil.set(model, Date.now() + Math.max(durationMs, this.waitMs(model)));
  }

  /** For a model that seems to be down: it is called only if no other can be. */
  avoid(model: ChatModel, durationMs: number): void {
    this.#avoidedUntil.set(model, Date.now() + durationMs);
  }

  waitMs(model: ChatModel): number {
    return Math.max(0, (this.#barredUntil.get(model) ?? 0) - Date.now());
  }

  /** The first model that is well; failing that, the one that can be called soonest. */
  pick(models: ChatModel[]): ChatModel | undefined {
    const isWell = (model: ChatModel): boolean =>
      this.waitMs(model) === 0 && (this.#avoidedUntil.get(model) ?? 0) <= Date.now();
    return models.find(isWell) ?? models.toSorted((a, b) => this.waitMs(a) - this.waitMs(b))[0];
  }
}
