"""HTTP and SSE: thin routes over the services of `App`."""
