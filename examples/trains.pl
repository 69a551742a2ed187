% Four trains. car(Train, Length, Roof, Wheels) describes one of a train's cars.
east(t1). speed(t1, 80).  car(t1, short, closed, 2). car(t1, long, open, 3).
east(t2). speed(t2, 90).  car(t2, long, open, 2).    car(t2, short, closed, 2).
west(t3). speed(t3, 140). car(t3, short, open, 2).   car(t3, long, peaked, 3). car(t3, short, open, 2).
west(t4). speed(t4, 120). car(t4, short, open, 2).   car(t4, long, peaked, 2).
