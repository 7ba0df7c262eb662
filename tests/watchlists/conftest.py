from watchlists.surroundings import no_other_hosts, site  # noqa: F401
