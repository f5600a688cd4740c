import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { UsersPage } from "@/components/users/users-page";

export const metadata = { title: "Users" };

export default function Route(): ReactNode {
  return (
    <Prefetch reads={[["listUsers", { limit: 50 }]]}>
      <UsersPage />
    </Prefetch>
  );
}
