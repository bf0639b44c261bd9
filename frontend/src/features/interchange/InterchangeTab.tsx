import { useBank } from "../banks/useBank";
import { ExportSection } from "./ExportSection";
import { ImportHistory } from "./ImportHistory";
import { ImportSection } from "./ImportSection";

export function InterchangeTab() {
  const bank = useBank();
  return (
    <>
      {bank.editable && <ImportSection bankId={bank.id} />}
      <ImportHistory bankId={bank.id} editable={bank.editable} />
      {bank.concepts > 0 && <ExportSection bankId={bank.id} />}
    </>
  );
}
