newt={"config":{"event_name":"undefined\x21","max_rounds":2,"spread_cap":undefined},"divisions":[{"name":1,"players":[undefined,
{"name":"Quill, Ada","rating":1710,"pairings":[2,3],"scores":[412,388],"etc":{"p12":[1,2]}},
{"name":"Marsh, Bo","rating":"1544","pairings":[1,0],"scores":[377,50],"etc":{}},
{"name":"Okoro-Vane, Cy","rating":0,"pairings":[0,1],"scores":[50,388],"newr":undefined}]}]};
