import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

interface SearchToggleProps {
  isOn: boolean;
  onChange: (isOn: boolean) => void;
  children: ReactNode;
}

/** A choice beside a search box, such as "Exact text". */
export function SearchToggle({ isOn, onChange, children }: SearchToggleProps): ReactNode {
  return (
    <Button
      size="sm"
      variant="ghost"
      aria-pressed={isOn}
      onClick={() => onChange(!isOn)}
      className="border aria-pressed:border-transparent aria-pressed:bg-accent-soft aria-pressed:text-accent"
    >
      {children}
    </Button>
  );
}
