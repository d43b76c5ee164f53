import type { ApprovalInterrupt, Decision } from "@deep/middleware-approval";
import type { UserQuestion } from "@deep/middleware-ask-user";
import { MessageCircleQuestion, ShieldCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Diff } from "./diff.js";
import type { Question } from "./use-thread.js";

const VERBS = new Map([
  ["write_file", "Write"],
  ["edit_file", "Change"],
  ["delete", "Delete"],
]);

interface Props {
  question: Question | undefined;
  onAnswer: (answer: unknown) => Promise<void>;
}

export function QuestionCard({ question, onAnswer }: Props): ReactNode {
  const [isSending, setSending] = useState(false);
  function answer(value: unknown): void {
    setSending(true);
    // The stream shows the error, and the question can be answered again.
    onAnswer(value).catch(() => setSending(false));
  }

  return (
    <fieldset className="questions" disabled={isSending}>
      {question && "actionRequests" in question && <Approvals {...question} onAnswer={answer} />}
      {question && "question" in question && <Ask {...question} onAnswer={answer} />}
    </fieldset>
  );
}

/** The calls of one reply are decided one by one, and answered together. */
function Approvals({
  actionRequests,
  onAnswer,
}: ApprovalInterrupt & { onAnswer: (answer: unknown) => void }): ReactNode {
  const [earlier, setEarlier] = useState<Decision[]>([]);
  const request = actionRequests[earlier.length];
  if (!request) return null;
  const { name, args, preview, always } = request;

  function decide(decision: Decision): void {
    const decisions = [...earlier, decision];
    if (decisions.length < actionRequests.length) setEarlier(decisions);
    else onAnswer({ decisions });
  }

  return (
    <section className="card" aria-label="Approval">
      <h3>
        <ShieldCheck />
        <span>
          {VERBS.get(name) ?? `Run ${name}`} {preview && <code>{preview.path}</code>}?
        </span>
        {actionRequests.length > 1 && (
          <span className="badge">
            {earlier.length + 1} of {actionRequests.length}
          </span>
        )}
      </h3>
      {preview ? <Diff diff={preview.diff} /> : <pre>{JSON.stringify(args, null, 2)}</pre>}
      <div className="row">
        <button className="button primary" onClick={() => decide({ type: "approve" })}>
          Approve
        </button>
        {always?.scopes.includes("thread") && (
          <button className="button" onClick={() => decide({ type: "approve", remember: "thread" })}>
            Always
          </button>
        )}
        <button className="button quiet" onClick={() => decide({ type: "reject" })}>
          Reject
        </button>
        {always && <small className="muted">Always allows {always.description} in this thread.</small>}
      </div>
    </section>
  );
}

function Ask({ question, choices = [], onAnswer }: UserQuestion & { onAnswer: (answer: unknown) => void }): ReactNode {
  return (
    <section className="card" aria-label="Question">
      <h3>
        <MessageCircleQuestion />
        <span>{question}</span>
      </h3>
      <form className="row" action={(form) => onAnswer(form.get("answer"))}>
        {choices.map((choice) => (
          <button key={choice} type="button" className="button" onClick={() => onAnswer(choice)}>
            {choice}
          </button>
        ))}
        <input
          name="answer"
          aria-label="Your answer"
          placeholder="Your own answer"
          required
          pattern=".*\S.*"
          autoComplete="off"
        />
        <button className="button primary">Answer</button>
      </form>
    </section>
  );
}
