module example.com/mylemmas

go 1.26.0

require github.com/relucert/relucert v0.0.0

// Point this at your clone of relucert.
replace github.com/relucert/relucert => ../..
