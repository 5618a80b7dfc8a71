"""The solver in a browser: the site, and the npm package that it is built on."""
