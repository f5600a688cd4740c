"use client";

import { Dialog } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "./button";

interface FormFooterProps {
  submitLabel: string;
  loading: boolean;
  disabled?: boolean;
}

/** The footer of a dialog that is a form. Cancel closes it just as Esc does. */
export function FormFooter({ submitLabel, loading, disabled }: FormFooterProps): ReactNode {
  return (
    <>
      <Dialog.Close asChild>
        <Button>Cancel</Button>
      </Dialog.Close>
      <Button type="submit" variant="primary" loading={loading} disabled={disabled}>
        {submitLabel}
      </Button>
    </>
  );
}
