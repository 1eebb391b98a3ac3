import "./styles/page.css";
import { render } from "preact";
import { App } from "./App";
import { followAddress } from "./state/address";
import { connect } from "./state/library";
import { loadShortlist } from "./state/shortlist";
import { Failure } from "./ui/States";

try {
  await connect();
  loadShortlist();
  followAddress();
  render(<App />, document.body);
} catch (error) {
  render(<Failure error={error} retry={() => location.reload()} />, document.body);
}
