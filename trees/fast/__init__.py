"""Three engines: `cart`, `multiway` and `prism`. Each gives what `learners` gives, sooner."""
