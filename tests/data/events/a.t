# Every name here is made up.
Quill, Ada              1710 2 3; 412 388; p12 1 2; team North\; South; shoe 9
Marsh, Bo               1544 1 0; 377 50; p12 2 0; penalty 0 -10; password x

Okoro-Vane, Cy             0 0 1; 50 388; p12 0 1; lifeg 3; off -50
