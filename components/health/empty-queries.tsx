import { type ReactNode, useState } from "react";
import { useBank } from "@/components/banks/bank-context";
import { request } from "@/components/data/call";
import { useChange, useOperation, useRefresh } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { useUndo } from "@/components/data/undo";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { TextareaField } from "@/components/ui/field";
import { FormFooter } from "@/components/ui/form-footer";
import { plural } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import { toastError } from "@/components/ui/toast";
import type { EmptyQuery } from "@/lib/contract/schemas/health";
import { DismissButton } from "./dismiss-button";
import { AllClear, FindingList, FindingRow } from "./finding-list";

const SUMMARY_CHARS = 300;

function AnswerDialog({ asked, onClose }: { asked: EmptyQuery; onClose: () => void }): ReactNode {
  const { id: bank } = useBank();
  const finding = { bank, finding_id: asked.finding_id };
  const offerUndo = useUndo();
  const refresh = useRefresh();
  const write = useChange("writeMemories", {
    silent: true,
    onSuccess: (_output, _input, requestId) => {
      onClose();
      const requests = [{ bank, requestId }];
      request("dismissFinding", finding)
        .then((dismissed) => requests.push({ bank, requestId: dismissed.requestId }), toastError)
        .finally(() => {
          refresh();
          offerUndo("Memory created", requests);
        });
    },
  });
  // With the question as its summary, the memory is found by that question whatever words the answer uses.
  const summary = [...asked.query].slice(0, SUMMARY_CHARS).join("");
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Write the missing memory"
      description={summary}
      onSubmit={(form) => write.mutate({ bank, memories: [{ value: String(form.get("value")), summary }] })}
      footer={<FormFooter submitLabel="Create memory" loading={write.isPending} />}
    >
      <TextareaField
        label="What agents should recall"
        name="value"
        required
        autoFocus
        rows={4}
        error={write.error?.message}
      />
    </Dialog>
  );
}

export function EmptyQueries(): ReactNode {
  const { id: bank, canWrite } = useBank();
  const query = useOperation("listEmptyQueries", { bank });
  const [answering, setAnswering] = useState<EmptyQuery | null>(null);

  function actionsFor(asked: EmptyQuery): ReactNode {
    return (
      <>
        <DismissButton findingId={asked.finding_id} />
        <Button size="sm" onClick={() => setAnswering(asked)}>
          Write the memory
        </Button>
      </>
    );
  }

  return (
    <>
      <Loaded query={query}>
        {({ queries }) =>
          queries.length === 0 ? (
            <AllClear
              title="No query keeps coming up empty"
              description="Queries that recalled nothing twice or more in 30 days are listed here."
            />
          ) : (
            <>
              <p className="text-muted">Queries that recalled nothing twice or more in the last 30 days.</p>
              <FindingList label="Empty queries">
                {queries.map((asked) => (
                  <FindingRow key={asked.finding_id} actions={canWrite && actionsFor(asked)}>
                    <p className="wrap-anywhere line-clamp-3">{asked.query}</p>
                    <p className="text-muted text-xs">
                      Asked {plural(asked.count, "time")}, most recently <RelativeTime time={asked.last_at} />
                    </p>
                  </FindingRow>
                ))}
              </FindingList>
            </>
          )
        }
      </Loaded>
      {answering && <AnswerDialog asked={answering} onClose={() => setAnswering(null)} />}
    </>
  );
}
