import { createContext, useContext } from "react";

export interface SignedInAccount {
  id: string;
  email: string;
  name: string | null;
  role: "admin" | "member";
}

export const AccountContext = createContext<SignedInAccount | null>(null);

export function useAccount(): SignedInAccount {
  const account = useContext(AccountContext);
  if (!account) throw new Error("useAccount needs the dashboard shell around it.");
  return account;
}
